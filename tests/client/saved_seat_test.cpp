#include "client/profile/saved_seat.h"

#include <doctest/doctest.h>

#include "tests/common/scratch_folder.h"

namespace periapsis {
namespace {

namespace fs = std::filesystem;

struct Seats {
    ScratchFolder folder;
    Invite room{{"play.example.org", 7800}, "K7XF"};
    std::string token = std::string(token_bytes, 'w');

    std::optional<SavedSeat> save() const { return SavedSeat::save(folder.path(), room, token); }
    fs::path only_file() const { return fs::directory_iterator(folder.path())->path(); }
    void age(std::chrono::minutes by) const {
        fs::last_write_time(only_file(), fs::file_time_type::clock::now() - by);
    }
    bool is_found() const {
        const auto seat = SavedSeat::find_orphan(folder.path());
        return seat && seat->room() == room && seat->token() == token;
    }
};

TEST_CASE_FIXTURE(Seats, "a saved seat is found only once its client is gone") {
    auto seat = save();
    REQUIRE(seat);
#ifndef _WIN32
    CHECK(is_private(only_file()));
#endif
    CHECK_FALSE(is_found());
    seat.reset();
    CHECK(is_found());
}

TEST_CASE_FIXTURE(Seats, "a seat that was given up leaves nothing behind") {
    auto seat = save();
    REQUIRE(seat);
    seat->discard();
    CHECK(fs::is_empty(folder.path()));
}

TEST_CASE_FIXTURE(Seats, "a saved seat lasts five minutes from when it was last kept fresh") {
    auto seat = save();
    REQUIRE(seat);
    age(std::chrono::minutes(60));
    seat->keep_fresh();
    seat.reset();
    CHECK(is_found());

    age(std::chrono::minutes(4));
    CHECK(is_found());
    age(std::chrono::minutes(6));
    CHECK_FALSE(is_found());
    CHECK(fs::is_empty(folder.path()));
}

TEST_CASE_FIXTURE(Seats, "a version 1 seat opens among damaged and later ones") {
    const std::string body =
        "room = 'periapsis://play.example.org:7800/K7XF'\ntoken = '" + std::string(64, '7') + "'\n";
    folder.write("cut.toml", "version = 1\n" + body.substr(0, 60));
    folder.write("later.toml", "version = 2\n" + body);
    CHECK_FALSE(is_found());
    folder.write("good.toml", "version = 1\n" + body);
    CHECK(is_found());
}

TEST_CASE_FIXTURE(Seats, "a folder that cannot be used costs only the recovery") {
    CHECK_FALSE(SavedSeat::save(folder.write("not-a-folder", ""), room, token));
    CHECK_FALSE(SavedSeat::find_orphan(folder.path() / "absent"));
}

}  // namespace
}  // namespace periapsis
