// Sends fewer snapshots down a link that is too narrow for them all, so that no queue builds up in it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>

#include "common/base/clock.h"

namespace periapsis {

// It reacts to delay, as LEDBAT does, because loss on Wi-Fi is no sign of congestion. Delay has other causes
// too, and the delivery rate tells them apart: behind a queue of ours, the link delivers at its best rate.
class CongestionControl {
public:
    // Once a tick, with the newest snapshot that the client has acknowledged. Says whether to send this one.
    bool is_due(Tick now, Tick acknowledged);
    void count_sent(std::size_t bytes);
    // Discards the delivery measurement in progress, since no snapshots flowed before the match.
    void begin_match() {
        interval_began_at_ = 0;
        delivery_rates_.fill(unknown_rate);
    }

private:
    static constexpr double unknown_rate = std::numeric_limits<double>::quiet_NaN();

    double expected_lag() const { return std::max<double>(base_lag_.value_or(0), accepted_lag_); }
    void adjust_share(Tick now);
    void measure_delivery(Tick now);
    double delivery_rate() const { return (delivery_rates_[0] + delivery_rates_[1]) / 2; }
    bool has_spare_capacity() const;

    Tick acknowledged_ = 0;
    Tick sent_at_ = 0;
    std::size_t last_bytes_ = 0;
    std::size_t total_bytes_ = 0;

    // Bytes sent so far with headers, modulo 2^32: now, and at each recent tick.
    std::uint16_t wire_bytes_ = 0;
    std::array<std::uint16_t, 64> sent_by_tick_{};
    // Bytes delivered per tick in the last two measuring intervals, and where the present interval began.
    std::array<double, 2> delivery_rates_{unknown_rate, unknown_rate};
    // The highest recent delivery rate.
    double best_rate_ = 0;
    Tick interval_began_at_ = 0;
    std::uint16_t interval_began_bytes_ = 0;
    // Lag is the ticks from a snapshot to its acknowledgement: the last few, and the base lag with no queue.
    std::array<int, 6> lags_{};
    std::size_t samples_ = 0;
    std::optional<int> base_lag_;
    // A lag above the base that rate cuts have lately failed to shorten.
    double accepted_lag_ = 0;
    // The last rate cut: its tick, the lag then, and how many cuts in a row have left the lag unchanged.
    Tick cut_at_ = 0;
    int lag_at_cut_ = 0;
    int unchanged_ = 0;

    double share_ = 1;
    double queued_share_ = 1;
    double credit_ = 0;
};

}  // namespace periapsis
