#include "server/state/checkpoint_store.h"

#include <doctest/doctest.h>

#include "server/rooms/checkpoint.h"
#include "tests/common/scratch_folder.h"

namespace periapsis {
namespace {

namespace fs = std::filesystem;
using Rooms = std::map<std::string, std::string>;

struct Disk {
    // As a server that then stops.
    void keep(const std::string& code, const std::optional<std::string>& bytes) const {
        CheckpointStore(folder.path()).keep(code, bytes);
    }

    Rooms load() {
        Rooms rooms;
        loaded =
            CheckpointStore(folder.path()).load([&rooms](const std::string& code, std::string_view bytes) {
                rooms[code] = bytes;
            });
        return rooms;
    }

    ScratchFolder folder;
    fs::path file = folder.path() / "AAAA.room";
    CheckpointStore::Loaded loaded;
};

TEST_CASE_FIXTURE(Disk,
                  "a room's latest checkpoint loads again, is its owner's alone, and goes with the room") {
    keep("AAAA", "first");
    keep("AAAA", "second");
    keep("CCCC", "other");
    CHECK(is_private(file));
    CHECK(load() == Rooms{{"AAAA", "second"}, {"CCCC", "other"}});
    keep("AAAA", std::nullopt);
    CHECK(load() == Rooms{{"CCCC", "other"}});
    CHECK(loaded.warnings.empty());
}

TEST_CASE_FIXTURE(Disk, "a checkpoint's file may have 64 KiB") {
    keep("AAAA", "");
    const std::string most(65'536 - fs::file_size(file), 'x');
    keep("AAAA", most);
    keep("CCCC", most + "x");
    CHECK(load() == Rooms{{"AAAA", most}});
    CHECK(loaded.warnings.size() == 1);
}

TEST_CASE_FIXTURE(Disk, "a damaged checkpoint is set aside with one warning, and the others resume") {
    keep("AAAA", "room");
    keep("CCCC", "other");
    std::string damaged = contents_of(file);
    SUBCASE("a changed byte") {
        damaged.back() ^= 1;
    }
    SUBCASE("cut short") {
        damaged.resize(20);
    }
    SUBCASE("empty") {
        damaged.clear();
    }
    SUBCASE("huge") {
        damaged.resize(1 << 20);
    }
    folder.write("AAAA.room", damaged);
    CHECK(load() == Rooms{{"CCCC", "other"}});
    CHECK(loaded.warnings.size() == 1);
    CHECK(contents_of(folder.path() / "AAAA.damaged") == damaged);
    load();
    CHECK(loaded.warnings.empty());
}

TEST_CASE_FIXTURE(Disk, "one that was being loaded in two crashed starts is set aside") {
    // What a crash would leave is what is on the disk while the room is being resumed.
    const auto crash_while_loading = [this] {
        const ScratchFolder wreck;
        CheckpointStore(folder.path()).load([&](const std::string&, std::string_view) {
            fs::copy(folder.path(), wreck.path());
        });
        fs::remove_all(folder.path());
        fs::copy(wreck.path(), folder.path());
    };
    keep("AAAA", "room");
    crash_while_loading();
    SUBCASE("once") {
        CHECK(load().size() == 1);
    }
    SUBCASE("twice") {
        crash_while_loading();
        CHECK(load().empty());
        CHECK(fs::exists(folder.path() / "AAAA.damaged"));
    }
}

TEST_CASE_FIXTURE(Disk, "a later release's checkpoint is left alone, and its code is not given out") {
    folder.write("AAAA.room", "periapsis room 2\nwho knows");
    CHECK(load().empty());
    CHECK(loaded.reserved_codes == std::vector<std::string>{"AAAA"});
    CHECK(contents_of(file) == "periapsis room 2\nwho knows");
}

TEST_CASE_FIXTURE(Disk, "the draft of a write that was cut short is cleared away") {
    keep("AAAA", "room");
    const fs::path draft = folder.write("AAAA.room.x1Y2z3", "half");
    CHECK(load().size() == 1);
    CHECK_FALSE(fs::exists(draft));
}

TEST_CASE_FIXTURE(Disk, "checkpoints of version 1 still resume, whole") {
    fs::copy(PERIAPSIS_TESTS_DIR "/server/state/version-1", folder.path());
    const Catalog catalog = all_games();
    const Limits limits;
    std::map<std::string, Room> by_game;
    for (const auto& [code, bytes] : load()) {
        Room room = restore_room(bytes, catalog, limits, {});
        CHECK(room.code == code);
        CHECK(room.members.at(1).names.at(0) == "Ada 2");
        CHECK(room.seats.at(1).member == room.members.at(1).id);
        REQUIRE(room.match);
        by_game[room.game->info().id] = std::move(room);
    }
    CHECK(by_game.at("black-hole").options.at("meteors") == "high");
    CHECK(by_game.at("wave-defence").match->save().at("wave") == std::vector<std::int64_t>{7});
    CHECK(by_game.at("near-miss").options.at("field") == "frozen");
}

TEST_CASE_FIXTURE(Disk, "when memory runs out, loading fails and every file stays") {
    keep("AAAA", "room");
    keep("CCCC", "other");
    for (int start = 0; start < 3; ++start) {
        CHECK_THROWS_AS(CheckpointStore(folder.path()).load([](const std::string&, std::string_view) {
            throw std::bad_alloc();
        }),
                        std::bad_alloc);
    }
    CHECK(fs::exists(file));
    CHECK(load().size() == 2);
}

TEST_CASE_FIXTURE(Disk,
                  "a server that is killed for its memory at the same point of each start blames no room") {
    for (const char* code : {"AAAA", "CCCC", "DDDD"}) keep(code, "room");
    for (int start = 0; start < 6; ++start) {
        const ScratchFolder wreck;
        int rooms = 0;
        CheckpointStore(folder.path()).load([&](const std::string&, std::string_view) {
            if (++rooms == 3) fs::copy(folder.path(), wreck.path());
        });
        fs::remove_all(folder.path());
        fs::copy(wreck.path(), folder.path());
    }
    CHECK(load().size() == 3);
}

}  // namespace
}  // namespace periapsis
