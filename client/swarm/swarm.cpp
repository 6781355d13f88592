#include "client/swarm/swarm.h"

#include <algorithm>
#include <numeric>

namespace periapsis {

Swarm::Swarm(SwarmPlan plan, SocketFactory open_socket)
    : plan_(std::move(plan)), open_socket_(std::move(open_socket)) {}

void Swarm::update(TimePoint now) {
    // Rooms open one at a time, so that the swarm's key exchanges do not stall the players already seated.
    if (std::ssize(rooms_) < plan_.rooms) {
        rooms_.push_back(
            std::make_unique<SwarmRoom>(plan_, static_cast<int>(rooms_.size()), open_socket_, tally_, now));
    }
    for (const auto& room : rooms_) room->update(now);
}

bool Swarm::is_settled() const {
    return std::ssize(rooms_) == plan_.rooms && std::ranges::all_of(rooms_, &SwarmRoom::is_settled);
}

bool Swarm::is_cut_off() const {
    return std::ranges::all_of(rooms_, &SwarmRoom::is_cut_off);
}

void Swarm::leave(TimePoint now) {
    plan_.rooms = static_cast<int>(rooms_.size());
    for (const auto& room : rooms_) room->leave(now);
}

bool Swarm::has_left() const {
    return std::ranges::all_of(rooms_, &SwarmRoom::has_left);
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
