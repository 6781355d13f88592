#include "common/base/rate_limit.h"

#include <doctest/doctest.h>

namespace periapsis {
namespace {

TEST_CASE("a rate limit can go in one burst, refills evenly and does not pile up") {
    constexpr TimePoint start{1h};
    constexpr Rate rate{20, 1s};
    RateLimiter limiter;
    const auto spend_all = [&](TimePoint now) {
        int spent = 0;
        while (limiter.spend(rate, now)) ++spent;
        return spent;
    };
    CHECK(spend_all(start) == 20);
    CHECK(spend_all(start + 49ms) == 0);
    CHECK(spend_all(start + 50ms) == 1);
    CHECK_FALSE(limiter.is_full(start + 1049ms));
    CHECK(limiter.is_full(start + 1050ms));
    CHECK(spend_all(start + 1h) == 20);
}

}  // namespace
}  // namespace periapsis
