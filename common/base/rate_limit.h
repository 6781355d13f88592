// An allowance that refills evenly, kept as the moment when it will be whole again.
#pragma once

#include <algorithm>

#include "common/base/clock.h"

namespace periapsis {

struct Rate {
    int count = 1;
    Duration period = 1s;
};

class RateLimiter {
public:
    Duration wait_for_room(Rate rate, TimePoint now) const {
        return std::max(after_one(rate, now) - now - rate.period, Duration::zero());
    }
    bool has_room(Rate rate, TimePoint now) const { return wait_for_room(rate, now) == Duration::zero(); }
    bool is_whole(TimePoint now) const { return whole_at_ <= now; }

    bool spend(Rate rate, TimePoint now) {
        if (!has_room(rate, now)) return false;
        whole_at_ = after_one(rate, now);
        return true;
    }

private:
    TimePoint after_one(Rate rate, TimePoint now) const {
        return std::max(whole_at_, now) + rate.period / rate.count;
    }

    TimePoint whole_at_;
};

}  // namespace periapsis
