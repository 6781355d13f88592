#include "server/transport/reply_routes.h"

#include <doctest/doctest.h>

namespace periapsis {
namespace {

TEST_CASE("each client is answered from the address that it asked, which a stranger cannot change") {
    constexpr Endpoint ada{10, 1};
    constexpr Endpoint bo{20, 1};
    TimePoint now(1h);
    ReplyRoutes routes;
    for (const auto& [client, asked] : {std::pair(ada, Ip{1}), std::pair(bo, Ip{2})}) {
        routes.note_arrival(client, asked);
        CHECK(routes.source_for(client, now) == asked);
        routes.keep_latest(now);
    }
    for (int second = 0; second < 100; ++second, now += 1s) {
        routes.note_arrival(bo, 3);
        routes.end_round(now);
        CHECK(routes.source_for(ada, now) == 1);
        CHECK(routes.source_for(bo, now) == 2);
    }
    routes.end_round(now + 1min);
    CHECK(routes.source_for(bo, now) == 1);
}

}  // namespace
}  // namespace periapsis
