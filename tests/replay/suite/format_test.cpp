#include <doctest/doctest.h>
#include <zstd.h>

#include <random>

#include "client/replay/cursor.h"
#include "proto/replay.pb.h"
#include "server/games/catalog.h"
#include "server/tools/simulate.h"
#include "tests/replay/suite/support.h"

namespace periapsis::replay_test {
namespace {

// A sound replay of one frame, and then a block that holds anything, correctly packed.
std::string ending_with(const std::string& message, std::uint32_t ticks) {
    std::string packed(ZSTD_compressBound(message.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), message.data(), message.size(), 1));
    std::string bytes = bytes_of({made_up_frame(1)});
    for (const std::size_t number : {packed.size(), std::size_t{ticks}}) {
        for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(number >> shift);
    }
    return bytes + packed;
}

pb::ReplayChunk one_empty_view() {
    pb::ReplayChunk chunk;
    chunk.set_first_tick(2);
    chunk.add_gaps(0);
    chunk.add_change_counts(0);
    chunk.add_event_counts(0);
    return chunk;
}

TEST_CASE("a file of version 1 still plays") {
    ReplayReader reader(std::filesystem::path(PERIAPSIS_TESTS_DIR "/replay/version-1.replay"));
    CHECK(reader.header() == made_up_header());
    CHECK(frames_in(std::move(reader)) == made_up_frames(1, 400));
}

TEST_CASE("a replay gives back every view and event of a real match") {
    const Catalog catalog = all_games();
    const Game& game = find_game(catalog, "black-hole");
    std::vector<ReplayFrame> frames;
    SimPlan plan{.bots = {"level3", "level3-gun"}, .options = {{"meteors", "high"}}};
    plan.watch = [&frames](Tick tick, const View& view, const std::vector<Event>& events) {
        frames.push_back({tick, view, events});
    };
    simulate(game, plan);
    REQUIRE(frames.size() > max_chunk_ticks);

    const std::string bytes = bytes_of(frames, {.match = {.schema = game.info().schema}});
    CHECK(frames_in(reader_of(bytes)) == frames);
    CHECK(bytes.size() * (300 * ticks_per_second) / frames.size() < 1'000'000);
}

TEST_CASE("lost views keep their time, while an outage or a restart takes none") {
    std::vector<ReplayFrame> frames;
    for (const Tick tick : {100, 104, 5000, 5001, 20, 21}) frames.push_back(made_up_frame(tick));
    frames.back().roster.seats[1].name = "Bo";
    CHECK(reader_of(bytes_of(frames)).last_moment() == 8);
    CHECK(frames_in(reader_of(bytes_of(frames))) == frames);
}

TEST_CASE("a replay that is cut off anywhere plays its whole chunks") {
    const std::string bytes = bytes_of(made_up_frames(1, 400));
    const std::size_t first_chunk_end = bytes_of(made_up_frames(1, max_chunk_ticks)).size();
    for (std::size_t size = 0; size < first_chunk_end; ++size)
        CHECK_THROWS_AS(reader_of(bytes.substr(0, size)), ReplayError);
    for (std::size_t size = first_chunk_end; size < bytes.size(); ++size)
        CHECK(frames_in(reader_of(bytes.substr(0, size))).size() == max_chunk_ticks);
    CHECK(frames_in(reader_of(bytes + std::string(100, '\0'))).size() == 400);
}

TEST_CASE("a file of another kind or a later version is refused in plain words") {
    CHECK_THROWS_WITH(reader_of(std::string(100, 'x')), "this is not a Periapsis replay");
    std::string bytes = bytes_of({made_up_frame(1)});
    ++bytes[replay_magic.size()];
    CHECK_THROWS_WITH(reader_of(bytes), "this replay is from a later release; update to play it");
    CHECK_THROWS_AS(ReplayReader{std::filesystem::temp_directory_path()}, ReplayError);
}

TEST_CASE("a header that passes a limit is refused") {
    ReplayHeader header = made_up_header();
    SUBCASE("seats") {
        header.roster.seats.resize(100);
    }
    SUBCASE("my seat") {
        header.roster.my_seats = {2};
    }
    SUBCASE("size") {
        header.match.game.resize(max_header_bytes);
    }
    SUBCASE("dial") {
        header.match.dials["width"] = 1e300;
    }
    SUBCASE("date") {
        header.began_at_s = -1;
    }
    CHECK_THROWS_WITH(reader_of(bytes_of({made_up_frame(1)}, header)), "this replay is damaged");
}

TEST_CASE("a well-packed chunk that lies is refused") {
    pb::ReplayChunk chunk = one_empty_view();
    REQUIRE(frames_in(reader_of(ending_with(chunk.SerializeAsString(), 1))).size() == 2);
    std::uint32_t ticks = 1;
    std::string padding;
    SUBCASE("longer than it is") {
        ticks = 2;
    }
    SUBCASE("far longer than any") {
        ticks = 1U << 31;
    }
    SUBCASE("longer than any") {
        chunk.add_gaps(max_chunk_ticks);
        chunk.add_change_counts(0);
        chunk.add_event_counts(0);
        ticks = max_chunk_ticks + 1;
    }
    SUBCASE("no views") {
        chunk.Clear();
    }
    SUBCASE("more changes than it holds") {
        chunk.set_change_counts(0, 1U << 31);
    }
    SUBCASE("more events than it holds") {
        chunk.set_event_counts(0, 6);
    }
    SUBCASE("unpacks too large") {
        // Each "xx" is a field that a reader skips, so only the size is wrong.
        padding.assign(max_chunk_bytes, 'x');
    }
    SUBCASE("too many rows") {
        while (std::cmp_less_equal(chunk.changes_size(), max_rows)) chunk.add_changes(1);
        chunk.set_change_counts(0, max_rows + 1);
    }
    CHECK_THROWS_WITH(frames_in(reader_of(ending_with(chunk.SerializeAsString() + padding, ticks))),
                      "this replay is damaged");
}

TEST_CASE("a changed byte never gives a wrong frame") {
    const std::vector<ReplayFrame> frames = made_up_frames(1, 320);
    const std::string bytes = bytes_of(frames);
    std::mt19937 random(1);
    int refusals = 0;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        std::string changed = bytes;
        changed[at] = static_cast<char>(changed[at] ^ (1 + random() % 255));
        try {
            const std::vector<ReplayFrame> read = frames_in(reader_of(changed));
            CHECK(std::ranges::mismatch(read, frames).in1 == read.end());
        } catch (const ReplayError&) {
            ++refusals;
        }
    }
    CHECK(refusals > 0);
}

TEST_CASE("seeking gives the picture that playing does, without the events on the way") {
    const std::string bytes = bytes_of(made_up_frames(1, 700));
    ReplayCursor played(reader_of(bytes));
    ReplayCursor sought(reader_of(bytes));
    std::size_t events = 0;
    while (played.position() < played.length()) {
        played.advance(0.5);
        events += played.picture().events.size();
        sought.seek(played.position());
        REQUIRE(sought.picture().view == played.picture().view);
        REQUIRE(sought.picture().view.tables[0].cells[1] == 10 * (played.position() + 1));
        REQUIRE(sought.picture().events.empty());
    }
    CHECK(events == 7);
    sought.seek(-5);
    CHECK(sought.picture().tick == 1);
}

TEST_CASE("a reel stops at a damaged chunk, and can still go back") {
    std::string bytes = bytes_of(made_up_frames(1, 400));
    ++bytes.back();
    ReplayCursor cursor(reader_of(bytes));
    cursor.advance(200);
    CHECK_THROWS_AS(cursor.advance(150), ReplayError);
    cursor.advance(1);
    CHECK(cursor.picture().tick == 201);
    cursor.seek(10);
    cursor.advance(1);
    CHECK(cursor.picture().tick == 12);
}

}  // namespace
}  // namespace periapsis::replay_test
