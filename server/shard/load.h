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

    // One room's claim on the shard's time.
    struct Booking {
        double cost = 0;
        // The part of `cost` that the measured load did not yet include, as of `expected_at`.
        double expected = 0;
        TimePoint expected_at;
    };
    // A rise in a room's relative cost counts as load at once, and fades as the real load shows.
    void book(Booking& booking, double cost, TimePoint now);

    // No new room should open.
    bool is_full() const { return is_full_; }
    // No further match should start. A rush of rooms therefore starts in batches, each measured before the
    // next.
    bool is_fully_booked() const { return is_full_ || busy_share_ + expected_share_ > limit(); }
    // For reports. It outlasts is_fully_booked(), which is false for a moment whenever one more match fits.
    bool is_overloaded() const { return ended_ < overloaded_until_; }

private:
    double limit() const;

    double max_share_;
    double quota_;
    // Both are shares of a whole core.
    double busy_share_ = 0;
    double expected_share_ = 0;
    // Decaying sums of the time that the shard has measured, and of the part in which it was not running.
    double observed_s_ = 0;
    double stopped_s_ = 0;
    TimePoint ended_;
    TimePoint stalled_at_;
    TimePoint overloaded_until_;
    bool is_full_ = false;
};

}  // namespace periapsis
