#include <doctest/doctest.h>

#include "client/replay/library.h"
#include "client/replay/recorder.h"
#include "tests/common/scratch_folder.h"
#include "tests/replay/suite/support.h"

namespace periapsis::replay_test {
namespace {

void show(Recorder& recorder, const MatchInfo& match, Tick first, Tick last, TimePoint now = TimePoint(1h)) {
    SessionState state{.member = 4};
    state.room.emplace().add_members()->set_id(4);
    pb::Seat& mine = *state.room->add_seats();
    mine.set_name("Ada");
    mine.set_member(4);
    mine.set_losses(2);
    state.room->add_seats()->set_name("Bot");
    for (const ReplayFrame& frame : made_up_frames(first, last))
        recorder.on_view(state, {match, frame.tick, frame.view, frame.events, false, now});
}

TEST_CASE("a match is one replay, even across a reconnect, and the next is another") {
    const ScratchFolder folder;
    Recorder recorder{ReplayLibrary(folder.path())};
    show(recorder, made_up_header().match, 1, 150);
    show(recorder, made_up_header().match, 151, 350);
    recorder.on_match_over();
    show(recorder, made_up_header().match, 1, 10);
    recorder.finish();

    std::vector<std::vector<ReplayFrame>> replays;
    for (const auto& file : ReplayLibrary(folder.path()).list())
        replays.push_back(frames_in(ReplayReader(file)));
    CHECK(replays.size() == 2);
    CHECK(std::ranges::count(replays, made_up_frames(1, 350)) == 1);
    CHECK(std::ranges::count(replays, made_up_frames(1, 10)) == 1);
}

TEST_CASE(
    "a server can start four replays at once and then one every five seconds, and only the player can read "
    "them") {
    const ScratchFolder folder;
    Recorder recorder{ReplayLibrary(folder.path())};
    for (const Duration at : {0ms, 0ms, 0ms, 0ms, 0ms, 4999ms, 5000ms}) {
        show(recorder, made_up_header().match, 1, 2, TimePoint(1h) + at);
        recorder.on_match_over();
    }
    recorder.finish();
    REQUIRE(ReplayLibrary(folder.path()).list().size() == 5);
#ifndef _WIN32
    CHECK(is_private(ReplayLibrary(folder.path()).list().front()));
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
    Recorder recorder{ReplayLibrary(folder.path() / "file" / "replays")};
    show(recorder, made_up_header().match, 1, 400);
    CHECK_NOTHROW(recorder.finish());
    CHECK(contents_of(folder.path() / "file") == "in the way");
}

TEST_CASE("the oldest replays go, unless starred, being recorded, or put there by the player") {
    namespace fs = std::filesystem;
    const ScratchFolder folder;
    const auto newest_made_old = [&folder] {
        fs::path file = ReplayLibrary(folder.path()).list().front();
        fs::last_write_time(file, fs::last_write_time(file) - 1h);
        return file;
    };
    const auto record_one = [&folder] { return GrowingReplay(ReplayLibrary(folder.path()), "bytes"); };
    std::optional<GrowingReplay> growing = record_one();
    const fs::path in_progress = newest_made_old();
    record_one();
    const fs::path starred = set_starred(newest_made_old(), true);
    std::ofstream(folder.path() / "gift.replay") << "bytes";
    const fs::path gift = newest_made_old();
    record_one();
    const fs::path plain = newest_made_old();

    for (std::size_t i = 0; i < kept_replays + 2; ++i) record_one();
    CHECK(ReplayLibrary(folder.path()).list().size() == kept_replays + 3);
    CHECK(!fs::exists(plain));
    for (const fs::path& file : {in_progress, starred, gift}) CHECK(fs::exists(file));

    growing.reset();
    CHECK(!is_starred(set_starred(starred, false)));
    record_one();
    CHECK(ReplayLibrary(folder.path()).list().size() == kept_replays + 1);
}

}  // namespace
}  // namespace periapsis::replay_test
