#include <doctest/doctest.h>

#include "client/replay/recorder.h"
#include "client/replay/shelf.h"
#include "proto/play.pb.h"
#include "tests/common/scratch_folder.h"
#include "tests/replay/suite/support.h"

namespace periapsis::replay_test {
namespace {

void show(Recorder& recorder, const MatchInfo& match, Tick first, Tick last) {
    SessionState state{.member = 4};
    state.room.emplace().add_members()->set_id(4);
    pb::Seat& mine = *state.room->add_seats();
    mine.set_name("Ada");
    mine.set_member(4);
    mine.set_losses(2);
    state.room->add_seats()->set_name("Bot");
    for (const ReplayFrame& frame : made_up_frames(first, last))
        recorder.on_view(state, {match, frame.tick, frame.view, frame.events});
}

pb::Snapshot snapshot_at(Tick tick) {
    pb::Snapshot snapshot;
    snapshot.set_tick(tick);
    snapshot.set_match(made_up_header().match.number);
    return snapshot;
}

TEST_CASE("a match is one replay, even across a reconnect, and the next is another") {
    const ScratchFolder folder;
    Recorder recorder(folder.path());
    show(recorder, made_up_header().match, 1, 150);
    show(recorder, made_up_header().match, 151, 350);
    recorder.on_match_over();
    show(recorder, made_up_header().match, 1, 10);
    recorder.finish();

    std::vector<std::vector<ReplayFrame>> replays;
    for (const auto& file : list_replays(folder.path())) replays.push_back(frames_in(ReplayReader(file)));
    CHECK(replays.size() == 2);
    CHECK(std::ranges::count(replays, made_up_frames(1, 350)) == 1);
    CHECK(std::ranges::count(replays, made_up_frames(1, 10)) == 1);
}

TEST_CASE("a server can start four replays at once, and only the player can read them") {
    const ScratchFolder folder;
    Recorder recorder(folder.path());
    for (int match = 0; match < 5; ++match) {
        show(recorder, made_up_header().match, 1, 2);
        recorder.on_match_over();
    }
    recorder.finish();
    REQUIRE(list_replays(folder.path()).size() == 4);
#ifndef _WIN32
    CHECK(is_private(list_replays(folder.path()).front()));
#endif
}

TEST_CASE("a replay may have 256 MiB") {
    const ScratchFolder folder;
    const auto file = folder.write("long", bytes_of(made_up_frames(1, 10)));
    std::filesystem::resize_file(file, max_replay_bytes);
    CHECK(frames_in(ReplayReader(file)).size() == 10);
    std::filesystem::resize_file(file, max_replay_bytes + 1);
    CHECK_THROWS_WITH(ReplayReader{file}, "this file is too large to be a replay");
}

TEST_CASE("a folder that cannot be made costs only the replay") {
    const ScratchFolder folder;
    std::ofstream(folder.path() / "file") << "in the way";
    Recorder recorder(folder.path() / "file" / "replays");
    show(recorder, made_up_header().match, 1, 400);
    CHECK_NOTHROW(recorder.finish());
    CHECK(list_replays(folder.path() / "file" / "replays").empty());
}

TEST_CASE("the oldest replays go, unless starred, being recorded, or put there by the player") {
    namespace fs = std::filesystem;
    const ScratchFolder folder;
    const auto newest_made_old = [&folder] {
        fs::path file = list_replays(folder.path()).front();
        fs::last_write_time(file, fs::last_write_time(file) - 1h);
        return file;
    };
    const auto record_one = [&folder] { return GrowingReplay(folder.path(), "bytes"); };
    std::optional<GrowingReplay> growing = record_one();
    const fs::path in_progress = newest_made_old();
    record_one();
    const fs::path starred = set_starred(newest_made_old(), true);
    std::ofstream(folder.path() / "gift.replay") << "bytes";
    const fs::path gift = newest_made_old();
    record_one();
    const fs::path plain = newest_made_old();

    for (std::size_t i = 0; i < kept_replays + 2; ++i) record_one();
    CHECK(list_replays(folder.path()).size() == kept_replays + 3);
    CHECK(!fs::exists(plain));
    for (const fs::path& file : {in_progress, starred, gift}) CHECK(fs::exists(file));

    growing.reset();
    CHECK(!is_starred(set_starred(starred, false)));
    record_one();
    CHECK(list_replays(folder.path()).size() == kept_replays + 1);
}

TEST_CASE("only a snapshot that is newer than all before it is passed on") {
    Playback playback(made_up_header().match);
    std::vector<Tick> ticks;
    for (const Tick tick : {1, 3, 2, 3, 4}) {
        playback.receive(snapshot_at(tick), TimePoint(1h),
                         [&ticks](const Playback::Newest& newest) { ticks.push_back(newest.tick); });
    }
    CHECK(ticks == std::vector<Tick>{1, 3, 4});
}

TEST_CASE("link quality follows the last few seconds of arrivals") {
    Playback playback(made_up_header().match);
    TimePoint now(1h);
    Picture picture;
    Tick tick = 0;
    const auto run = [&](Tick lose_every, Duration wobble) {
        for (int i = 0; i < 5 * ticks_per_second; ++i) {
            now += tick_period;
            if (++tick % lose_every != 0) playback.receive(snapshot_at(tick), now + tick % 2 * wobble);
            playback.draw(now + wobble, picture);
        }
        return playback.link_quality(now + wobble);
    };
    CHECK(playback.link_quality(now).buffer == Duration{});

    const LinkQuality lossy = run(10, 0ms);
    CHECK(std::abs(lossy.loss - 0.1) < 0.01);
    CHECK(lossy.jitter == Duration{});

    const LinkQuality uneven = run(100'000, 8ms);
    CHECK(uneven.loss == 0);
    CHECK(uneven.jitter == 8ms);
    CHECK(to_seconds(uneven.buffer) == doctest::Approx((tick - picture.tick) * tick_s));
    CHECK(uneven.buffer > Duration{});

    CHECK(playback.link_quality(now + 1min).jitter == Duration{});
}

}  // namespace
}  // namespace periapsis::replay_test
