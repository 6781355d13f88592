#include "client/net/sanitize.h"

#include <doctest/doctest.h>

#include "common/base/input.h"
#include "common/games/black_hole.h"

namespace periapsis {
namespace {

TEST_CASE("a room is ignored unless its code is one, since the code is copied, saved and shown") {
    pb::Notice notice;
    for (const char* code : {"", "K7X", "K7XFK7XF9", "K7\"\nX", "k7xf"}) {
        notice.mutable_room()->set_code(code);
        CHECK_FALSE(sanitize(notice));
    }
    notice.mutable_room()->set_code("ACDEK7XF");
    CHECK(sanitize(notice));
}

TEST_CASE("a server's names and labels are cleaned, and its lists are cut") {
    pb::Notice notice;
    pb::RoomState& room = *notice.mutable_room();
    room.set_code("K7XF");
    room.add_seats()->set_name("Ada\n" + std::string(5000, 'x'));
    for (int more = 0; more < 1000; ++more) room.add_standings();
    REQUIRE(sanitize(notice));
    CHECK(room.seats(0).name() == "Ada " + std::string(36, 'x'));
    CHECK(room.standings_size() == max_seats);

    pb::GameInfo& game = *notice.mutable_welcome()->add_games();
    for (int more = 0; more < 1000; ++more) game.add_options()->set_label("\x1B[2JOne");
    REQUIRE(sanitize(notice));
    CHECK(game.options_size() == 16);
    CHECK(game.options(0).label().find('\x1B') == std::string::npos);
}

TEST_CASE("no sentence of a server's reaches a screen or a terminal as it came") {
    const std::string dirty = "\x1B[2JNo\n";
    std::array<pb::Notice, 16> notices;
    notices[0].mutable_refusal()->set_text(dirty);
    notices[1].mutable_farewell()->set_reason(dirty);
    notices[2].mutable_news()->set_name(dirty);
    notices[3].set_announcement(dirty);
    notices[4].mutable_command_result()->set_refusal(dirty);
    notices[5].mutable_advice()->set_trouble(dirty);
    notices[6].mutable_room()->add_seats()->add_options()->set_value(dirty);
    notices[7].mutable_room()->add_members()->set_name(dirty);
    notices[8].mutable_room()->add_standings()->set_name(dirty);
    notices[9].mutable_advice()->set_latest(dirty);
    notices[10].mutable_welcome()->add_phrases(dirty);
    notices[11].mutable_welcome()->add_games()->set_title(dirty);
    notices[12].mutable_welcome()->add_games()->add_bots()->set_label(dirty);
    notices[13].mutable_welcome()->add_games()->add_seat_options()->add_choices()->set_label(dirty);
    notices[14].mutable_room_list()->add_rooms()->set_owner(dirty);
    notices[15].mutable_room_list()->add_rooms()->set_game(dirty);
    for (pb::Notice& notice : notices) {
        if (notice.has_room()) notice.mutable_room()->set_code("K7XF");
        if (notice.has_room_list()) notice.mutable_room_list()->mutable_rooms(0)->set_code("K7XF");
        REQUIRE(sanitize(notice));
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

}  // namespace
}  // namespace periapsis
