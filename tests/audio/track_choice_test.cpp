// The server chooses the music that a match starts with.
#include <doctest/doctest.h>

#include <set>

#include "common/link/match_info.h"
#include "proto/lobby.pb.h"
#include "server/rooms/describe.h"
#include "server/rooms/members.h"
#include "server/rooms/phases.h"
#include "server/rooms/seats.h"

namespace periapsis {
namespace {

TEST_CASE("a room is told of one track for each match, and never the last match's") {
    const Limits limits;
    const Catalog catalog = all_games();
    Room room{.limits = &limits};
    set_game(room, *catalog.front());
    admit(room, "Ada", {.device = "Ada"}, false, TimePoint());
    const auto told_track = [&room] { return read_match_info(match_notice(room).match()).value().track; };

    std::set<std::uint32_t> tracks;
    std::uint32_t last = match_track_count;
    for (int match = 0; match < 300; ++match) {
        start_match(room);
        REQUIRE(told_track() != last);
        last = told_track();
        tracks.insert(last);
        return_to_lobby(room, {});
    }
    CHECK(tracks.size() == match_track_count);
}

TEST_CASE("a track that this release lacks becomes one that it has") {
    pb::MatchInfo message;
    message.set_track(match_track_count + 2);
    CHECK(read_match_info(message).value().track == 2);
}

}  // namespace
}  // namespace periapsis
