#include "client/net/dialer.h"

#include <algorithm>

namespace periapsis {
namespace {

constexpr Duration quick_period = 500ms;
// After this, a crowd that waits for a server to come back should not all knock at once.
constexpr Duration quick_for = 20s;
constexpr double slow_period_s = 2;
constexpr Duration attempt_life = 3s;

}  // namespace

Dialer::Dialer(Endpoint server, std::optional<Fallback> fallback, WireFactory make_wire, TimePoint now)
    : server_(server),
      fallback_(fallback),
      make_wire_(std::move(make_wire)),
      began_(now),
      next_try_(now),
      jitter_(secret_number()) {}

std::unique_ptr<Connection> Dialer::update(TimePoint now) {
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

    if (now >= next_try_ && !is_under_way) {
        next_try_ =
            now + (now - began_ < quick_for ? quick_period
                                            : from_seconds(slow_period_s * jitter_.between(0.5, 1.5)));
        const bool falls_back = tries_++ % 2 == 1 && fallback_ && now >= fallback_->from;
        attempts_.push_back(
            std::make_unique<Connection>(falls_back ? fallback_->server : server_, make_wire_(), now));
    }
    return nullptr;
}

}  // namespace periapsis
