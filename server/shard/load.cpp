#include "server/shard/load.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace periapsis {
namespace {

constexpr double memory_s = 0.5;
// A full shard takes rooms again only below this share of its limit, so that the state does not flap.
constexpr double relief = 0.85;
// The share of a core that a match with a relative cost of 1 is expected to use.
constexpr double usual_match_share = 0.0015;
// A match costs little until its pre-roll and countdown are over.
constexpr double expectation_s = 8;
constexpr Duration overload_memory = 3s;
// Timers are late by this much on a healthy system.
constexpr Duration timer_slack = 3ms;
// A stall with no other within this time, as when a virtual machine is migrated, is not counted as load.
constexpr Duration lone_stall_gap = 3s;
// Only this much of a sleep counts as observed, since the process could be paused unnoticed in a longer one.
constexpr Duration longest_observed_sleep = tick_period / 4;
// An idle shard observes less time than this. The remainder counts as running, so one pause cannot swing the
// estimate.
constexpr double least_observed_s = 0.1;

}  // namespace

void Load::add(const Pass& pass) {
    const Duration slept =
        std::clamp(pass.due - ended_, Duration::zero(), std::max(pass.began - ended_, Duration::zero()));
    const Duration overslept = pass.began - ended_ - slept;
    const Duration busy = std::min(pass.ended - pass.began, tick_period);
    // Time that the matches did not get, whether the system paused the shard or a long pass held it up.
    Duration stopped = pass.ended - pass.began - busy + (overslept > timer_slack ? overslept : 0s);
    if (stopped > tick_period &&
        pass.ended - stopped - std::exchange(stalled_at_, pass.ended) > lone_stall_gap)
        stopped = 0s;

    const double passed_s = to_seconds(pass.ended - std::exchange(ended_, pass.ended));
    const double kept = std::exp(-passed_s / memory_s);
    // The sample is weighted as if spread over the pass, so that long and short passes count alike.
    const double weight = passed_s > 0 ? (1 - kept) * memory_s / passed_s : 1;
    busy_share_ = busy_share_ * kept + weight * to_seconds(busy) / memory_s;
    stopped_s_ = stopped_s_ * kept + weight * to_seconds(stopped);
    observed_s_ =
        observed_s_ * kept + weight * to_seconds(stopped + busy + std::min(slept, longest_observed_sleep));
    expected_share_ *= std::exp(-passed_s / expectation_s);
    is_full_ = busy_share_ > limit() * (is_full_ ? relief : 1);
    if (is_fully_booked()) overloaded_until_ = ended_ + overload_memory;
}

void Load::book(Booking& booking, double cost, TimePoint now) {
    if (cost == booking.cost) return;
    const double left = booking.expected * std::exp(-to_seconds(now - booking.expected_at) / expectation_s);
    booking = {cost, std::max(0.0, left + cost - booking.cost), now};
    expected_share_ = std::max(0.0, expected_share_ + (booking.expected - left) * usual_match_share);
}

double Load::limit() const {
    return max_share_ * std::min(quota_, 1 - stopped_s_ / std::max(observed_s_, least_observed_s));
}

}  // namespace periapsis
