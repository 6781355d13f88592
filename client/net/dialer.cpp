#include "client/net/dialer.h"

namespace periapsis {
namespace {

constexpr Duration quick_period = 500ms;
// After this long, retries are slow and jittered, so that clients do not all hit a restarted server at once.
constexpr Duration quick_for = 20s;
constexpr double slow_period_s = 2;
constexpr Duration attempt_life = 3s;

}  // namespace

Dialer::Dialer(DatagramSocketFactory make_socket, TimePoint now)
    : make_socket_(std::move(make_socket)), began_(now), next_try_(now), jitter_(secret_number()) {}

std::unique_ptr<Connection> Dialer::update(std::span<const Endpoint> servers, TimePoint now) {
    bool is_under_way = false;
    for (auto& attempt : attempts_) {
        attempt->receive(now, {});
        attempt->flush(now);
        const Connection::State state = attempt->state();
        if (state == Connection::State::open) return std::move(attempt);
        if (const std::optional<Ending>& rejection = attempt->rejection()) {
            rejections_ = rejection_ && rejection_->text == rejection->text ? rejections_ + 1 : 1;
            rejection_ = rejection;
        } else if (state == Connection::State::connecting) {
            rejections_ = 0;
        }
        is_under_way =
            is_under_way || (state != Connection::State::greeting && state != Connection::State::closed &&
                             now - attempt->last_heard() < silence_limit);
    }
    std::erase_if(attempts_, [now](const auto& attempt) {
        return attempt->state() == Connection::State::closed || now - attempt->last_heard() > attempt_life;
    });

    if (now >= next_try_ && !is_under_way && !servers.empty()) {
        // With many addresses, dial faster, so that the last is tried well within connect_limit.
        const Duration quick = servers.size() > 2 ? quick_period / 2 : quick_period;
        next_try_ =
            now +
            (now - began_ < quick_for ? quick : from_seconds(slow_period_s * jitter_.between(0.5, 1.5)));
        attempts_.push_back(
            std::make_unique<Connection>(servers[tries_++ % servers.size()], make_socket_(), now));
    }
    return nullptr;
}

}  // namespace periapsis
