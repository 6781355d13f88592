// Whether a shard has the time for more rooms.
#pragma once

#include <algorithm>
#include <cmath>

#include "common/clock.h"

namespace periapsis {

class Load {
public:
    explicit Load(int max_percent) : max_share_(max_percent / 100.0) {}

    // For each stretch of work, with the heft of the rooms that began their first match in it, less what was
    // left of those that closed.
    void add(TimePoint began, TimePoint ended, double new_heft) {
        const double passed_s = to_seconds(ended - ended_);
        ended_ = ended;
        // One long stall, as when the host is busy with others, is not load.
        const double busy_s = to_seconds(std::min(ended - began, tick_period));
        share_ = share_ * std::exp(-passed_s / memory_s) + busy_s / memory_s;
        promised_ = std::max(0.0, promised_ * std::exp(-passed_s / promise_s) + new_heft * usual_room_share);
        is_full_ = share_ > max_share_ * (is_full_ ? relief : 1);
    }

    static double left_of(double heft, Duration age) { return heft * std::exp(-to_seconds(age) / promise_s); }

    bool is_full() const { return is_full_; }
    // Then a rush of rooms starts a part at a time, and what each part costs is known before the next.
    bool is_spoken_for() const { return is_full_ || share_ + promised_ > max_share_; }

private:
    static constexpr double memory_s = 0.5;
    // It opens again only well below the limit, or it would flicker.
    static constexpr double relief = 0.85;
    // A match costs little until its pre-roll and countdown are over.
    static constexpr double usual_room_share = 0.0015;
    static constexpr double promise_s = 8;

    double max_share_;
    double share_ = 0;
    double promised_ = 0;
    TimePoint ended_;
    bool is_full_ = false;
};

}  // namespace periapsis
