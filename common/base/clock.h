// Ticks and the monotonic clock. Only a program's outer loop reads the clock; the rest is told the time.
#pragma once

#include <chrono>
#include <cstdint>

namespace periapsis {

using namespace std::chrono_literals;

using Clock = std::chrono::steady_clock;
using TimePoint = Clock::time_point;
using Duration = Clock::duration;
using Tick = std::uint32_t;

constexpr int ticks_per_second = 60;
constexpr double tick_s = 1.0 / ticks_per_second;
constexpr Duration tick_period = Duration(1s) / ticks_per_second;

constexpr double to_seconds(Duration duration) {
    return std::chrono::duration<double>(duration).count();
}

constexpr Duration from_seconds(double seconds) {
    return std::chrono::round<Duration>(std::chrono::duration<double>(seconds));
}

// Converts ticks to seconds, rounding up as a countdown does.
constexpr int whole_seconds(int ticks) {
    return (ticks + ticks_per_second - 1) / ticks_per_second;
}

constexpr int to_ticks(double seconds) {
    return static_cast<int>(std::chrono::round<std::chrono::duration<int, std::ratio<1, ticks_per_second>>>(
                                std::chrono::duration<double>(seconds))
                                .count());
}

}  // namespace periapsis
