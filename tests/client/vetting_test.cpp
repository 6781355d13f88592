#include "client/net/vetting.h"

#include <doctest/doctest.h>

#include "client/net/playback.h"
#include "common/games/black_hole.h"
#include "common/input.h"
#include "proto/play.pb.h"

namespace periapsis {
namespace {

TEST_CASE("a room is ignored unless its code is one, since the code is copied, saved and shown") {
    pb::Notice notice;
    for (const char* code : {"", "K7X", "K7XFK7XF9", "K7\"\nX", "k7xf"}) {
        notice.mutable_room()->set_code(code);
        CHECK_FALSE(vet(notice));
    }
    notice.mutable_room()->set_code("ACDEK7XF");
    CHECK(vet(notice));
}

TEST_CASE("a server's names and labels are cleaned, and its lists are cut") {
    pb::Notice notice;
    pb::RoomState& room = *notice.mutable_room();
    room.set_code("K7XF");
    room.add_seats()->set_name("Ada\n" + std::string(5000, 'x'));
    for (int more = 0; more < 1000; ++more) room.add_standings();
    REQUIRE(vet(notice));
    CHECK(room.seats(0).name() == "Ada " + std::string(36, 'x'));
    CHECK(room.standings_size() == max_seats);

    pb::GameInfo& game = *notice.mutable_welcome()->add_games();
    for (int more = 0; more < 1000; ++more) game.add_options()->set_label("\x1B[2JOne");
    REQUIRE(vet(notice));
    CHECK(game.options_size() == 16);
    CHECK(game.options(0).label().find('\x1B') == std::string::npos);
}

TEST_CASE("no sentence of a server's reaches a screen or a terminal as it came") {
    const std::string dirty = "\x1B[2JNo\n";
    std::array<pb::Notice, 7> notices;
    notices[0].mutable_refusal()->set_text(dirty);
    notices[1].mutable_farewell()->set_reason(dirty);
    notices[2].mutable_news()->set_name(dirty);
    notices[3].set_announcement(dirty);
    notices[4].mutable_command_result()->set_refusal(dirty);
    notices[5].mutable_advice()->set_trouble(dirty);
    notices[6].mutable_room()->set_code("K7XF");
    notices[6].mutable_room()->add_seats()->add_options()->set_value(dirty);
    for (pb::Notice& notice : notices) {
        REQUIRE(vet(notice));
        CHECK(notice.SerializeAsString().find("\x1B[") == std::string::npos);
        CHECK(notice.SerializeAsString().find("2JNo") != std::string::npos);
    }
}

TEST_CASE("a scene is given no more ships than there could be seats") {
    View view;
    view.reset(black_hole::schema());
    for (Cell id = 0; id < 1000; ++id) view.add(black_hole::ShipRow{.id = id});
    CHECK(view.rows<black_hole::ShipRow>().size() == black_hole::seat_count);
}

TEST_CASE("small deltas cannot grow a view without limit") {
    const TableSchema widest{"table", std::vector<Column>(max_columns)};
    Playback playback({.number = 1, .schema = {widest, widest}});
    pb::Snapshot snapshot;
    snapshot.set_match(1);
    const auto takes = [&](std::size_t rows) {
        snapshot.set_tick(snapshot.tick() + 1);
        snapshot.mutable_changes()->Clear();
        snapshot.mutable_changes()->Resize(static_cast<int>(rows), 1);
        return playback.receive(snapshot, {});
    };
    CHECK(takes(max_view_cells / (max_columns + 1)));
    CHECK_FALSE(takes(max_view_cells / (max_columns + 1) + 1));
}

}  // namespace
}  // namespace periapsis
