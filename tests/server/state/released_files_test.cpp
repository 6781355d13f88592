// The config file and the state folder in tests/released.
#include "tests/released/released_files.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "server/advisor/ledger_file.h"
#include "server/config/config_file.h"
#include "server/rooms/checkpoint.h"
#include "server/state/checkpoint_store.h"
#include "server/state/folder.h"

namespace periapsis {
namespace {

using Lines = std::vector<std::string>;

constexpr std::string_view adas_mark = "deafbdb6884d84ec0023c7c0076334b2206a8f13cdbc21c4514341153d94f8d0";
constexpr std::string_view bos_mark = "a1329a5abde38222c6862f2cb22718cda4b04e2d2e678bf2d7c91e62728d60ea";

struct ReleasedServer {
    ReleasedFiles files{"0.1.0"};
    Catalog catalog = all_games();
    Settings settings;
    std::vector<Knob> knobs = list_knobs(settings, catalog);

    ReleasedServer() { load_config(files.path("periapsis.toml").string(), knobs); }

    Room resume(const std::string& wanted) const {
        std::map<std::string, Room> rooms;
        const CheckpointStore::Loaded loaded =
            CheckpointStore(files.path("state/rooms"))
                .load([&](const std::string& code, std::string_view bytes) {
                    rooms[code] = restore_room(bytes, catalog, settings.limits, {});
                });
        CHECK(loaded.rooms == 4);
        CHECK(loaded.warnings.empty());

        Room room = std::move(rooms.at(wanted));
        CHECK(room.code == wanted);
        CHECK(room.owner == 1);
        CHECK(room.last_member_id == room.members.size());
        CHECK(room.removals.empty());
        CHECK(room.bot_wins == 0);
        REQUIRE(room.match);
        return room;
    }
};

// A later release may add options, and keys to a checkpoint.
template <typename Map>
void check_includes(const Map& found, const Map& expected) {
    for (const auto& entry : expected) {
        CAPTURE(entry.first);
        CHECK(found.at(entry.first) == entry.second);
    }
}

void check_member(const Room& room, MemberId id, const Lines& names, std::string_view mark,
                  std::string_view token_hash) {
    const Member& member = room.members.at(id - 1);
    CHECK(member.id == id);
    CHECK(member.names == names);
    CHECK(member.credentials.device == from_hex(mark));
    CHECK(member.credentials.token_hash == from_hex(token_hash));
}

// A later release may add seats after these.
void check_seats(const Room& room, const Lines& expected) {
    for (std::size_t number = 0; number < expected.size(); ++number) {
        const Seat& seat = room.seats.at(number);
        std::string text = seat.use == Seat::Use::bot   ? seat.bot
                           : seat.use == Seat::Use::off ? "off"
                                                        : "open";
        if (seat.member != 0) text += fmt::format(", member {} player {}", seat.member, seat.player);
        if (seat.is_in_match) text += ", playing";
        CHECK(fmt::format("{}, {}-{}", text, seat.tally.wins, seat.tally.losses) == expected[number]);
    }
}

TEST_CASE_FIXTURE(ReleasedServer, "release 0.1.0's config file sets its settings and dials") {
    CHECK(settings.port == 7800);
    CHECK(settings.shards == 0);
    CHECK(settings.bind == "127.0.0.1");
    CHECK(settings.admin == "127.0.0.1:9800");
    CHECK(settings.state_dir == "/var/lib/periapsis-server");
    CHECK(settings.public_address == "play.example.org:7800");
    CHECK(settings.password == "café au lait");
    CHECK(settings.client_url == "https://example.org/periapsis");
    CHECK(settings.log_format == "json");
    CHECK(settings.limits.max_players == 48);
    CHECK(settings.limits.max_rooms == 12);
    CHECK(settings.limits.seat_hold_s == 120);
    CHECK(settings.limits.idle_room_s == 0);
    CHECK(settings.advisor.hourly_usd == 0.25);
    CHECK(settings.advisor.daily_usd == 1.5);

    const auto dials_of = [this](std::string_view game) {
        std::map<std::string, double> values;
        for (const Dial& dial : find_game(catalog, game).dials()) values[dial.name] = *dial.value;
        return values;
    };
    check_includes(dials_of("black-hole"), {{"width", 1200}, {"wins", 5}, {"scored_s", 1.5}});
    check_includes(dials_of("wave-defence"),
                   {{"drone_speed", 310}, {"easy_health", 8}, {"bullet_damage", 1.5}});
    check_includes(dials_of("near-miss"), {{"radius", 16}, {"speed", 240.5}, {"turn_s", 2}});
}

TEST_CASE_FIXTURE(ReleasedServer, "release 0.1.0's state folder gives its identity, token and bans") {
    const StateFolder folder = open_state_folder(files.path("state"));
    CHECK(to_hex(folder.identity.public_key()) ==
          "a2f68b3f16d566b6fa7daae1c731d064775b218b1026b9b2f123b94bc987f483");
    CHECK(folder.admin_token == "1f068ef380e734dfd35504aa89004607ebe6a24134d53c2911cd981bae36aaa6");
    CHECK(folder.bans ==
          Bans{{.ip = parse_ip("203.0.113.9")},
               {.device = from_hex("e1e49477afa3163f24cd989f7b3149c19c23d2de4d7d7bd02d226d59099d4e07"),
                .name = "Eve"}});
}

TEST_CASE_FIXTURE(ReleasedServer, "release 0.1.0's ledger gives its spending") {
    const Ledger ledger = load_ledger(files.path("state"));
    CHECK(ledger.unix_time_s == 1'799'142'810);
    CHECK(ledger.uptime_s == 1135);
    REQUIRE(ledger.lines.size() == 2);
    CHECK(ledger.lines[0].age_s == 55);
    CHECK(ledger.lines[0].amount == 50'443);
    CHECK(ledger.lines[1].age_s == -5);
    CHECK(ledger.lines[1].amount == 564'794);
}

TEST_CASE_FIXTURE(ReleasedServer, "release 0.1.0's arena resumes in its fourth round") {
    const Room room = resume("GPYE");
    CHECK(room.game->info().id == "black-hole");
    check_includes(room.options,
                   {{"bots", "advised"}, {"format", "teams"}, {"meteors", "medium"}, {"sudden_death", "30"}});
    CHECK_FALSE(room.listed);
    CHECK(room.locked);
    CHECK(room.paused);
    CHECK(room.match_number == 1);
    CHECK(room.people_wins == 0);
    // The token is the one in the saved seat.
    check_member(
        room, 1, {"Ada"}, adas_mark,
        to_hex(digest(from_hex("cc91dde747439f839b1a8fb25dabd1d230afb8f558b3d7dfadc68bd9928f4836"))));
    check_seats(room, {"open, member 1 player 0, playing, 0-0", "open, playing, 0-0", "level3, playing, 0-0",
                       "level2-gun, playing, 0-0"});
    check_includes(room.match->save(), {{"rounds_played", {3}}});

    const std::vector<Standing> standings = room.match->standings();
    REQUIRE(standings.size() == 4);
    for (const Standing& standing : standings) {
        const bool is_red = standing.seat % 2 == 1;
        check_includes(room.seats.at(standing.seat).options,
                       {{"team", is_red ? "red" : "blue"}, {"weapon", standing.seat == 0 ? "gun" : "pulse"}});
        CHECK(standing.side == (is_red ? 1 : 0));
        CHECK(standing.score == (is_red ? 3 : 0));
        CHECK_FALSE(standing.won);
    }
}

// The list has an entry for each seat that the game allows, which a later release may raise.
void check_autoplay(const Room& room, std::vector<std::int64_t> expected) {
    expected.resize(room.seats.size());
    CHECK(room.match->save().at("autoplay") == expected);
}

TEST_CASE_FIXTURE(ReleasedServer, "release 0.1.0's run resumes at its fifth wave") {
    const Room room = resume("4N9C");
    CHECK(room.game->info().id == "wave-defence");
    check_includes(room.options,
                   {{"difficulty", "easy"}, {"mode", "waves"}, {"robots", "classic"}, {"start_wave", "2"}});
    CHECK_FALSE(room.listed);
    CHECK_FALSE(room.locked);
    CHECK_FALSE(room.paused);
    CHECK(room.match_number == 1);
    CHECK(room.people_wins == 0);
    check_member(room, 1, {"Ada"}, adas_mark,
                 "5d899cdff997f8c4976865f6928e8f236a126feb60a45f686a71f6b8fa08f235");
    check_member(room, 2, {"Bø 雪"}, bos_mark,
                 "357ba7e927fb9552fc8334599fed0649d92d5623e70f105a4920a777e3d452a7");
    check_seats(room, {"open, member 1 player 0, playing, 0-0", "open, member 2 player 0, playing, 0-0",
                       "pilot, playing, 0-0", "off, 0-0"});
    check_autoplay(room, {1, 1});
    check_includes(room.match->save(), {{"wave", {5}},
                                        {"first_layout", {3}},
                                        {"health_0", {9}},
                                        {"health_1", {8}},
                                        {"health_2", {7}},
                                        {"score_and_kills_0", {645, 17}},
                                        {"score_and_kills_1", {970, 35}},
                                        {"score_and_kills_2", {835, 25}},
                                        {"upgrades_0", {1, 0, 1, 1, 0, 0, 0, 1, 0}},
                                        {"upgrades_1", {0, 1, 2, 0, 0, 1, 0, 0, 0}},
                                        {"upgrades_2", {0, 1, 2, 0, 0, 1, 0, 0, 0}}});
}

TEST_CASE_FIXTURE(ReleasedServer, "release 0.1.0's maze resumes from its first beacon") {
    const Room room = resume("MCDW");
    CHECK(room.game->info().id == "wave-defence");
    check_includes(
        room.options,
        {{"difficulty", "easy"}, {"mode", "beacons"}, {"robots", "tactical"}, {"start_wave", "1"}});
    CHECK_FALSE(room.listed);
    CHECK_FALSE(room.locked);
    CHECK(room.paused);
    CHECK(room.match_number == 1);
    CHECK(room.people_wins == 0);
    check_member(room, 1, {"Ada"}, adas_mark,
                 "6ed1d2268d247a67af2d148d3f6ff590f76176b9d92d4c1d3cafda0fa7555c98");
    check_seats(room, {"open, member 1 player 0, playing, 0-0", "pilot, playing, 0-0", "pilot, playing, 0-0",
                       "open, 0-0"});
    check_autoplay(room, {1});
    check_includes(room.match->save(), {{"wave", {2}},
                                        {"first_layout", {2}},
                                        {"maze", {999'516'050}},
                                        {"beacons", {0}},
                                        {"robots_and_sentinel", {38, 1}},
                                        {"health_0", {7}},
                                        {"health_1", {8}},
                                        {"health_2", {8}},
                                        {"score_and_kills_0", {760, 40}},
                                        {"score_and_kills_1", {1080, 57}},
                                        {"score_and_kills_2", {580, 29}},
                                        {"upgrades_0", {1, 0, 0, 0, 0, 0, 0, 0, 0}},
                                        {"upgrades_1", {1, 0, 0, 0, 0, 0, 0, 0, 0}},
                                        {"upgrades_2", {0, 0, 1, 0, 0, 0, 0, 0, 0}}});
}

TEST_CASE_FIXTURE(ReleasedServer, "release 0.1.0's near-miss resumes in its fourth round, with its tally") {
    const Room room = resume("F37G");
    CHECK(room.game->info().id == "near-miss");
    check_includes(room.options, {{"aim_error", "8"}, {"field", "frozen"}, {"think", "0"}});
    CHECK(room.listed);
    CHECK_FALSE(room.locked);
    CHECK_FALSE(room.paused);
    CHECK(room.match_number == 4);
    CHECK(room.people_wins == 3);
    check_member(room, 1, {"Ada"}, adas_mark,
                 "a1f36f2d23c9642ceea329feaa7ef20076ae97c955453b46ae7f4ce4337b63f4");
    check_member(room, 2, {"Bø 雪", "Bø 雪 2"}, bos_mark,
                 "3e21462588d844c57fa6b3ddb1f71a4951ea2c9ef00fa562bb5a0ecf943b307f");
    check_seats(room,
                {"open, member 1 player 0, playing, 3-0", "open, member 2 player 0, playing, 2-1",
                 "open, member 2 player 1, playing, 1-2", "copycat, playing, 3-0", "open, 0-0", "open, 0-0"});
    check_includes(room.match->save(), {{"first_turn", {3}}});
}

}  // namespace
}  // namespace periapsis
