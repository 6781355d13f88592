// A later release, which knows more tables and columns, shown a match from before it had them.
#include <doctest/doctest.h>

#include "client/replay/cursor.h"
#include "proto/play.pb.h"
#include "tests/replay/suite/support.h"

namespace periapsis::replay_test {
namespace {

struct LaterThingRow {
    static constexpr std::size_t table = 0;
    Cell id = 0;
    Cell x = 0;
    Cell kind = 0;
    Cell shield = 0;
};

struct LaterMineRow {
    static constexpr std::size_t table = 1;
    Cell id = 0;
    Cell x = 0;
};

void check_as_later_release(const Picture& picture, Cell first_x) {
    CHECK(can_read({{"things", {{"x", true}, {"kind"}, {"shield"}}}, {"mines", {{"x"}}}},
                   picture.match->schema));
    const std::vector<LaterThingRow> things = picture.view.rows<LaterThingRow>();
    REQUIRE(things.size() == 2);
    CHECK(things[0].x == first_x);
    CHECK(things[0].kind == 1);
    CHECK(things[0].shield == 0);
    CHECK(things[1].kind == 2);
    CHECK(things[1].shield == 0);
    CHECK(picture.view.rows<LaterMineRow>().empty());
}

TEST_CASE("an older replay plays, with zeros in the columns that it lacks") {
    ReplayCursor cursor(reader_of(bytes_of(made_up_frames(1, 10))));
    cursor.advance(2.5);
    check_as_later_release(cursor.picture(), 35);
}

TEST_CASE("so does a live match from an older server") {
    const MatchInfo match = made_up_header().match;
    View nothing;
    nothing.reset(match.schema);
    std::vector<Cell> steps;
    write_delta(nothing, made_up_frame(4).view, {}, 4, 1000, steps);
    pb::Snapshot snapshot;
    snapshot.set_tick(4);
    snapshot.set_match(match.number);
    snapshot.mutable_changes()->Add(steps.begin(), steps.end());

    Playback playback(match);
    Picture picture;
    REQUIRE(playback.receive(snapshot, TimePoint(1h)));
    REQUIRE(playback.draw(TimePoint(1h), picture));
    check_as_later_release(picture, 40);
}

}  // namespace
}  // namespace periapsis::replay_test
