#include "client/net/input_timing.h"

#include <utility>

#include "common/base/geometry.h"

namespace periapsis {
namespace {

constexpr int samples_per_step = 20;
// The server reads its socket four times a tick, so on average an input came this long before it was seen.
constexpr double unseen_ticks = 1.0 / 8;
// With more jitter than this, an input comes at any point in the tick, whenever it is sent.
constexpr double widest_spread_ticks = 0.2;
constexpr double least_step_ticks = 0.03;

}  // namespace

Duration InputTiming::adjust(std::uint32_t applied_input, Duration waited, std::uint32_t last_sent) {
    if (applied_input <= heeded_ || applied_input > last_sent) return {};
    heeded_ = applied_input;
    sum_ += std::polar(1.0, full_turn * (to_seconds(waited) * ticks_per_second + unseen_ticks));
    if (++samples_ < samples_per_step) return {};

    const std::complex<double> mean =
        std::exchange(sum_, {}) / static_cast<double>(std::exchange(samples_, 0));
    const double spread_ticks = std::sqrt(std::max(0.0, -2 * std::log(std::abs(mean)))) / full_turn;
    const double step_ticks = wrapped_gap(unseen_ticks + spread_ticks, std::arg(mean) / full_turn, 1);
    if (spread_ticks > widest_spread_ticks || std::abs(step_ticks) < least_step_ticks) return {};
    heeded_ = last_sent + 1;
    return from_seconds(step_ticks * tick_s);
}

}  // namespace periapsis
