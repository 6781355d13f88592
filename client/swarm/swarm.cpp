#include "client/swarm/swarm.h"

#include <algorithm>
#include <numeric>

namespace periapsis {

Swarm::Swarm(SwarmPlan plan, SocketFactory open_socket)
    : plan_(std::move(plan)), open_socket_(std::move(open_socket)) {}

void Swarm::update(TimePoint now) {
    // One at a time, so that the swarm's own key exchanges do not hold up those who already play.
    if (std::ssize(parties_) < plan_.rooms) {
        parties_.push_back(
            std::make_unique<Party>(plan_, static_cast<int>(parties_.size()), open_socket_, tally_, now));
    }
    for (const auto& party : parties_) party->update(now);
}

bool Swarm::is_settled() const {
    return std::ssize(parties_) == plan_.rooms && std::ranges::all_of(parties_, &Party::is_settled);
}

bool Swarm::is_cut_off() const {
    return std::ranges::all_of(parties_, &Party::is_cut_off);
}

void Swarm::leave(TimePoint now) {
    plan_.rooms = static_cast<int>(parties_.size());
    for (const auto& party : parties_) party->leave(now);
}

bool Swarm::has_left() const {
    return std::ranges::all_of(parties_, &Party::has_left);
}

double input_delay_ms(const Measures& measures, double quantile) {
    const std::vector<std::uint64_t>& counts = measures.input_delays;
    double wanted = quantile * static_cast<double>(std::reduce(counts.begin(), counts.end()));
    for (std::size_t bucket = 0; wanted > 0 && bucket < counts.size(); ++bucket) {
        wanted -= static_cast<double>(counts[bucket]);
        if (wanted <= 0) return to_seconds(Measures::delay_bucket) * 1000 * static_cast<double>(bucket + 1);
    }
    return 0;
}

}  // namespace periapsis
