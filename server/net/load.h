// Whether a shard has the time for more rooms.
#pragma once

#include <algorithm>
#include <cmath>

#include "common/clock.h"

namespace periapsis {

class Load {
public:
    explicit Load(int max_percent) : max_share_(max_percent / 100.0) {}

    // For each stretch of work. Says whether is_full() has changed.
    bool add(TimePoint began, TimePoint ended) {
        // One long stall, as when the host is busy with others, is not load.
        const double busy_s = to_seconds(std::min(ended - began, tick_period));
        share_ = share_ * std::exp(-to_seconds(ended - ended_) / memory_s) + busy_s / memory_s;
        ended_ = ended;
        const bool was_full = is_full_;
        is_full_ = share_ > max_share_ * (was_full ? relief : 1);
        return is_full_ != was_full;
    }

    bool is_full() const { return is_full_; }

private:
    static constexpr double memory_s = 0.5;
    // It opens again only well below the limit, or it would flicker.
    static constexpr double relief = 0.85;

    double max_share_;
    double share_ = 0;
    TimePoint ended_;
    bool is_full_ = false;
};

}  // namespace periapsis
