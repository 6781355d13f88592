#include "server/config/config_file.h"

#include <doctest/doctest.h>

#include "common/base/errors.h"
#include "tests/common/scratch_folder.h"

namespace periapsis {
namespace {

using doctest::Contains;

struct Config {
    ScratchFolder folder;
    Catalog catalog = all_games();
    Settings settings;
    std::vector<Knob> knobs = list_knobs(settings, catalog);

    void load(const std::string& text) { load_config(folder.write("periapsis.toml", text), knobs); }

    std::map<std::string, std::string> values() const {
        std::map<std::string, std::string> by_key;
        for (const Knob& knob : knobs) by_key[knob.key] = value_text(knob);
        return by_key;
    }
};

#define CHECK_REFUSED(text, words) CHECK_THROWS_WITH_AS(Config().load(text), Contains(words), UsageError)

TEST_CASE_FIXTURE(Config, "a config file means the same however it was saved or capitalised") {
    SUBCASE("plain") {
        load("version = 1\nmax_rooms = 9\n[black_hole]\nbomb_fuse_s = 2.5\n");
    }
    SUBCASE("by Notepad") {
        load("\xEF\xBB\xBFmax_rooms = 9\r\n[black_hole]\r\nbomb_fuse_s = 2.5");
    }
    SUBCASE("in capitals") {
        load("Version = 1\nMAX_ROOMS = 9\n[Black_Hole]\nBomb_Fuse_S = 2.5\n");
    }
    SUBCASE("like the flags") {
        load("max-rooms = 9.0\nblack-hole.bomb-fuse-s = 2.5\n");
    }

    auto expected = Config().values();
    expected["max_rooms"] = "9";
    expected["bomb_fuse_s"] = "2.5";
    CHECK(values() == expected);
}

TEST_CASE_FIXTURE(Config, "shards is a number or auto, and prints as it loads") {
    load("shards = 3");
    CHECK(values().at("shards") == "3");
    load("shards = ' Auto'");
    CHECK(values().at("shards") == R"("auto")");
    CHECK_REFUSED("shards = 0", "shards");
    CHECK_REFUSED("shards = 'all'", R"(unless it is "auto", must be a whole number from 1 to 16)");
}

TEST_CASE("a wrong key is named with its line and the nearest right one") {
    CHECK_REFUSED("\nmax_room = 9", "periapsis.toml:2: there is no key \"max_room\"");
    CHECK_REFUSED("max_room = 9", "the nearest is \"max_rooms\"");
    CHECK_REFUSED("[black_hole]\nport = 1", "\"port\" at the top of the file");
    CHECK_REFUSED("[blackhole]", "the nearest is [black_hole]");
    CHECK_REFUSED("port = 1\nPort = 2", "also set");
}

TEST_CASE("a value of the wrong type is told the right one") {
    CHECK_REFUSED("port = \"7800\"", "a number, without quotes");
    CHECK_REFUSED("port = 7800.5", "whole number");
    CHECK_REFUSED("password = 1234", "text in quotes");
    CHECK_REFUSED("version = \"1\"", "a number, without quotes");
    CHECK_REFUSED("bind = \"::\"", "IPv4 only");
}

TEST_CASE_FIXTURE(Config, "a number may reach either end of its range, and no further") {
    load("port = 65535\nmax_players = 1\nmax_server_guesses_per_minute = 1_000_000");
    CHECK(settings.port == 65535);
    CHECK(settings.limits.max_players == 1);
    CHECK(settings.limits.max_server_guesses_per_minute == 1'000'000);
    CHECK_REFUSED("port = 65536", "from 0 to 65535");
    CHECK_REFUSED("max_players = 0", "from 1 to 4000");
    CHECK_REFUSED("[black_hole]\nthrust = nan", "thrust must be a number from");
}

TEST_CASE_FIXTURE(Config, "a file that is missing, not TOML or from a later release is refused") {
    CHECK_THROWS_WITH_AS(load_config(folder.path() / "absent", knobs), Contains("cannot read"), UsageError);
    CHECK_THROWS_WITH_AS(load_config(folder.path(), knobs), Contains("cannot read"), UsageError);
    CHECK_REFUSED("\nport: 7800", "periapsis.toml:2: not TOML");
    CHECK_REFUSED("password = \"Zo\xEB\"", "UTF-8");
    CHECK_REFUSED("a_later_key = 1\nversion = 2", "reads only version = 1");
}

TEST_CASE_FIXTURE(Config, "the printed config loads again to the same values, without the password") {
    load("state_dir = 'C:\\Zoë \"x\"'\npassword = 'open sesame'\n[black_hole]\ndamping = 0.987654321");
    const std::string printed = print_config(knobs);
    CHECK(printed.find("sesame") == std::string::npos);

    Config again;
    again.load(printed);
    CHECK(again.settings.password == withheld_secret);
    CHECK(again.values() == values());
}

TEST_CASE_FIXTURE(Config, "a path in the file starts from the home folder or from the file's") {
    load("state_dir = '~/peri'\nidentity_file = 'keys/identity.toml'\nadvisor_key_file = '/run/key'");
    CHECK(settings.state_dir == (home_folder() / "peri").string());
    CHECK(settings.identity_file == (folder.path() / "keys/identity.toml").string());
    CHECK(settings.advisor.key_file == "/run/key");
    CHECK_REFUSED("state_dir = '$HOME/peri'", "state_dir: $HOME/peri starts with $");
}

TEST_CASE_FIXTURE(Config, "the admin port is understood as a link, or as a no") {
    for (const char* typed :
         {"'http://127.0.0.1:9800/'", "'http://127.0.0.1:9800/#code'", "'127.0.0.1：9800/metrics'"}) {
        load(std::string("admin = ") + typed);
        CHECK(admin_address(settings) == Address{"127.0.0.1", 9800});
    }
    for (const char* typed : {"false", "'False'", "'no'", "'none'", "' OFF'"}) {
        load(std::string("admin = ") + typed);
        CHECK_FALSE(admin_address(settings));
    }
}

TEST_CASE("an empty file, or a password of nothing but spaces, is refused") {
    for (const char* blank : {"", "\n", " \r\n\t", "\xEF\xBB\xBF"})
        CHECK_REFUSED(blank, "periapsis.toml is empty");
    CHECK_REFUSED("password = ' \u200B'", "is blank");
}

}  // namespace
}  // namespace periapsis
