// The replays in tests/released. Each figure and digest was taken with the reader of the release that wrote
// the file.
#include <doctest/doctest.h>
#include <fmt/ranges.h>

#include "client/replay/cursor.h"
#include "common/games/black_hole.h"
#include "common/games/near_miss.h"
#include "common/games/wave_defence.h"
#include "tests/released/released_files.h"

namespace periapsis {
namespace {

struct ReleasedReplay {
    std::string file;
    std::string game;
    std::uint32_t track = 0;
    std::int64_t began_at_s = 0;
    // Ada has the first seat, and is the only person.
    std::vector<std::string> names;
    int frames = 0;
    std::string schema_and_dials_digest;
    std::string views_digest;
    std::string events_digest;
};

std::string short_digest(const std::string& text) {
    return to_hex(digest(text)).substr(0, 16);
}

std::string schema_and_dials_of(const MatchInfo& match) {
    std::string text;
    for (const TableSchema& table : match.schema) {
        text += table.name + ":";
        for (const Column& column : table.columns)
            text += fmt::format("{},{},{};", column.name, column.blends, column.period);
    }
    for (const auto& [name, value] : match.dials) text += fmt::format("{}={};", name, value);
    return text;
}

void check_released_replay(const Schema& present_schema, const ReleasedReplay& expected) {
    const ReleasedFiles files("0.1.0");
    ReplayReader reader(files.path("replays/" + expected.file));
    Roster roster{.my_seats = {0}};
    for (const std::string& name : expected.names) roster.seats.push_back({name, name == "Ada"});

    const ReplayHeader& header = reader.header();
    CHECK(header.match.number == 1);
    CHECK(header.match.game == expected.game);
    CHECK(header.match.track == expected.track);
    CHECK(header.began_at_s == expected.began_at_s);
    CHECK(header.roster == roster);
    CHECK(short_digest(schema_and_dials_of(header.match)) == expected.schema_and_dials_digest);
    CHECK(can_read(present_schema, header.match.schema));

    int frames = 0;
    std::string views;
    std::string events;
    ReplayFrame frame;
    while (const std::optional<Tick> moment = reader.read(frame)) {
        ++frames;
        REQUIRE(frame.roster == roster);
        views += fmt::format("{}@{}:", frame.tick, *moment);
        for (const Table& table : frame.view.tables) views += fmt::format("{};", fmt::join(table.cells, ","));
        for (const Event& event : frame.events) {
            events += fmt::format("{},{},{},{},{},{};", event.tick, event.kind, event.x, event.y,
                                  event.subject, event.cause);
        }
    }
    CHECK(frames == expected.frames);
    CHECK(short_digest(views) == expected.views_digest);
    CHECK(short_digest(events) == expected.events_digest);

    ReplayCursor cursor(std::move(reader));
    cursor.seek(cursor.length());
    CHECK(cursor.picture().view == frame.view);
}

TEST_CASE("release 0.1.0's replay of the arena plays whole") {
    check_released_replay(black_hole::schema(), {.file = "black-hole.replay",
                                                 .game = "black-hole",
                                                 .track = 2,
                                                 .began_at_s = 1'799'142'695,
                                                 .names = {"Ada", "Ace gunner", "Ace", "Rookie"},
                                                 .frames = 626,
                                                 .schema_and_dials_digest = "0046aab24e3599bc",
                                                 .views_digest = "aeda0359e06cb703",
                                                 .events_digest = "9123e5a56e5f25f0"});
}

TEST_CASE("release 0.1.0's replay of waves plays whole") {
    check_released_replay(wave_defence::schema(), {.file = "waves.replay",
                                                   .game = "wave-defence",
                                                   .track = 1,
                                                   .began_at_s = 1'799'142'707,
                                                   .names = {"Ada", "", "", ""},
                                                   .frames = 626,
                                                   .schema_and_dials_digest = "14bb5b7107530514",
                                                   .views_digest = "70f94a5a2f69f145",
                                                   .events_digest = "7a028158cfe21d33"});
}

TEST_CASE("release 0.1.0's replay of the maze plays whole") {
    check_released_replay(wave_defence::schema(), {.file = "maze.replay",
                                                   .game = "wave-defence",
                                                   .track = 5,
                                                   .began_at_s = 1'799'142'719,
                                                   .names = {"Ada", "", "", ""},
                                                   .frames = 626,
                                                   .schema_and_dials_digest = "14bb5b7107530514",
                                                   .views_digest = "fca809b9b149985b",
                                                   .events_digest = "393bd704e619a1c8"});
}

TEST_CASE("release 0.1.0's replay of near-miss plays whole") {
    check_released_replay(near_miss::schema(), {.file = "near-miss.replay",
                                                .game = "near-miss",
                                                .track = 1,
                                                .began_at_s = 1'799'142'836,
                                                .names = {"Ada", "Reader", "Glancer", "", "", ""},
                                                .frames = 608,
                                                .schema_and_dials_digest = "e849967cf1b8a9b3",
                                                .views_digest = "4a00e4cdd44c712b",
                                                .events_digest = "111e5079b413b61d"});
}

}  // namespace
}  // namespace periapsis
