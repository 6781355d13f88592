#include "client/net/playback_clock.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <utility>

namespace periapsis {
namespace {

constexpr int arrivals_per_period = 30;
constexpr std::size_t remembered_periods = 8;
constexpr double spare_s = 0.002;
// A longer gap is a pause or an outage. No margin could cover it, so the earlier measurements are discarded.
constexpr Duration longest_jitter = 250ms;

// Speed changes by this share for each tick of error, within limits that the eye does not notice.
constexpr double correction = 0.06;
constexpr double slowest = 0.85;
constexpr double fastest = 1.15;
constexpr double jump_ticks = 12;

double seconds_of(TimePoint time) {
    return to_seconds(time.time_since_epoch());
}

}  // namespace

void PlaybackClock::on_arrival(Tick tick, TimePoint now) {
    if (needed_lags_s_.empty() || now - newest_at_ > longest_jitter) {
        if (!needed_lags_s_.empty() && now >= settled_at_)
            margin_s_ = std::clamp(lag_s() - spare_s - (seconds_of(newest_at_) - (newest_ - 1) * tick_s), 0.0,
                                   to_seconds(longest_jitter));
        settled_at_ = now + longest_jitter;
        newest_ = tick - 1;
    }
    // Snapshots that a stall held up arrive in a burst, which is no measure of the link.
    if (now < settled_at_) {
        needed_lags_s_.assign(1, seconds_of(now) - (tick - 1) * tick_s + margin_s_);
        arrivals_ = 1;
    }
    // The picture could not pass the previous snapshot until now, so this covers both delay and loss.
    const double needed_s = seconds_of(now) - newest_ * tick_s;
    if (arrivals_++ % arrivals_per_period == 0) needed_lags_s_.push_back(needed_s);
    if (needed_lags_s_.size() > remembered_periods) needed_lags_s_.pop_front();
    needed_lags_s_.back() = std::max(needed_lags_s_.back(), needed_s);
    for (double& lag : needed_lags_s_) lag = std::min(lag, needed_s + to_seconds(longest_jitter));
    newest_ = tick;
    newest_at_ = now;
}

double PlaybackClock::lag_s() const {
    // The second worst, so that one hiccup does not cost seconds of extra delay.
    std::array<double, remembered_periods> lags{};
    const auto end = std::ranges::copy(needed_lags_s_, lags.begin()).out;
    const auto chosen = lags.begin() + (needed_lags_s_.size() > 1 ? 1 : 0);
    std::nth_element(lags.begin(), chosen, end, std::greater());
    return *chosen + spare_s;
}

double PlaybackClock::advance(TimePoint now) {
    const double target = (seconds_of(now) - lag_s()) * ticks_per_second;
    const double elapsed = to_seconds(now - std::exchange(advanced_at_, now)) * ticks_per_second;
    double position = target;
    if (position_) {
        const double error = target - (*position_ + elapsed);
        const double speed = std::clamp(1 + error * correction, slowest, fastest);
        // A long frame must not overshoot.
        const double nudge = std::clamp(elapsed * (speed - 1), -std::abs(error), std::abs(error));
        position = std::abs(error) > jump_ticks ? std::max(target, *position_) : *position_ + elapsed + nudge;
    }
    position_ = std::min<double>(position, newest_);
    return *position_;
}

}  // namespace periapsis
