// A token bucket that refills evenly. Its only state is the time at which it will be full again.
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
    Duration time_until_allowed(Rate rate, TimePoint now) const {
        return std::max(full_at_after_spending(rate, now) - now - rate.period, Duration::zero());
    }
    bool allows(Rate rate, TimePoint now) const { return time_until_allowed(rate, now) == Duration::zero(); }
    bool is_full(TimePoint now) const { return full_at_ <= now; }

    bool spend(Rate rate, TimePoint now) {
        if (!allows(rate, now)) return false;
        full_at_ = full_at_after_spending(rate, now);
        return true;
    }

private:
    TimePoint full_at_after_spending(Rate rate, TimePoint now) const {
        return std::max(full_at_, now) + rate.period / rate.count;
    }

    TimePoint full_at_;
};

}  // namespace periapsis
