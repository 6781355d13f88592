// A rate limiter for each address, kept only until it has refilled. Loopback has no limit.
#pragma once

#include <map>

#include "common/base/rate_limit.h"
#include "common/os/address.h"

namespace periapsis {

class AddressRateLimiters {
public:
    bool empty() const { return by_address_.empty(); }
    bool knows(Ip ip) const { return by_address_.contains(ip); }
    bool allows(Ip ip, Rate rate, TimePoint now) const {
        return !knows(ip) || by_address_.at(ip).allows(rate, now);
    }

    Duration time_until_allowed(Ip ip, Rate rate, TimePoint now) const {
        return knows(ip) ? by_address_.at(ip).time_until_allowed(rate, now) : Duration::zero();
    }

    bool spend(Ip ip, Rate rate, TimePoint now) {
        return is_loopback(ip) || by_address_[ip].spend(rate, now);
    }

    void forget_refilled(TimePoint time) {
        std::erase_if(by_address_, [time](const auto& entry) { return entry.second.is_full(time); });
    }

private:
    std::map<Ip, RateLimiter> by_address_;
};

}  // namespace periapsis
