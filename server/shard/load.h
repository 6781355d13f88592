// Whether a shard has the time for more matches: what it uses, out of the time that the system lets it run.
#pragma once

#include "common/base/clock.h"
#include "server/base/limits.h"

namespace periapsis {

class Load {
public:
    explicit Load(const Limits& limits)
        : max_share_(limits.max_load_percent / 100.0), quota_(limits.cores_per_shard) {}

    // One pass of the shard's loop.
    struct Pass {
        // When the shard had asked to be woken. A datagram may have woken it sooner.
        TimePoint due;
        TimePoint began;
        TimePoint ended;
    };
    void add(const Pass& pass);

    // For a match that has begun, and whose cost is yet to show. A negative cost takes that back.
    void expect(double relative_cost);
    // How much of that is still expected.
    static double left_of(double relative_cost, Duration age);

    // No new room should open.
    bool is_full() const { return is_full_; }
    // No further match should start. So a rush of rooms starts a part at a time, and what each part costs is
    // known before the next.
    bool is_fully_booked() const { return is_full_ || busy_share_ + expected_share_ > limit(); }

private:
    double limit() const;

    double max_share_;
    double quota_;
    // Both are shares of a whole core.
    double busy_share_ = 0;
    double expected_share_ = 0;
    // Of the recent time in which the shard would have noticed being stopped, how much it was.
    double observed_s_ = 0;
    double stopped_s_ = 0;
    TimePoint ended_;
    TimePoint stalled_at_;
    bool is_full_ = false;
};

}  // namespace periapsis
