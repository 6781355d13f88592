#include "server/state/ban_file.h"

#include <doctest/doctest.h>

#include "tests/common/scratch_folder.h"

namespace periapsis {
namespace {

TEST_CASE("bans load as they were saved, as many as are allowed and no more") {
    const ScratchFolder folder;
    CHECK(load_bans(folder.path()).empty());
    Bans bans{{.ip = 0xCB007109}};
    bans.push_back({.device = secret_bytes(32), .name = "\"Пётр\" 'the' \\ Great"});
    std::string longest_name;
    for (int letter = 0; letter < 20; ++letter) longest_name += "\U00020000\U0001D167\U0001D168\U0001D169";
    while (bans.size() < max_bans) bans.push_back({.device = secret_bytes(32), .name = longest_name});
    save_bans(folder.path(), bans);
    CHECK(load_bans(folder.path()) == bans);
    bans.push_back({.ip = 0xCB00710A});
    save_bans(folder.path(), bans);
    CHECK_THROWS_WITH(load_bans(folder.path()), doctest::Contains("4000 bans at most"));
    save_bans(folder.path(), {});
    CHECK(load_bans(folder.path()).empty());
}

TEST_CASE("a ban file of version 1 opens, as an editor may have saved it") {
    const ScratchFolder folder;
    folder.write("bans.toml",
                 "\xEF\xBB\xBFversion = 1\r\n[[bans]]\r\naddress = ' 203.0.113.9 '\r\n[[bans]]\r\ndevice = "
                 "'6A6b'\r\nname = 'Pest'\r\n");
    CHECK(load_bans(folder.path()) == Bans{{.ip = 0xCB007109}, {.device = "jk", .name = "Pest"}});
}

TEST_CASE("a ban file that could let someone back in is an error, and is left as it is") {
    const ScratchFolder folder;
    for (const char* text :
         {"", "version = 2", "version = 1\nbans = 3", "version = 1\nbans = [3]",
          "version = 1\n[[Bans]]\naddress = '1.2.3.4'", "version = 1\n[[bans]]\naddress = '1.2.3'",
          "version = 1\n[[bans]]\nname = 'Pest'", "version = 1\n[[bans"}) {
        CAPTURE(text);
        const auto path = folder.write("bans.toml", text);
        CHECK_THROWS_WITH(load_bans(folder.path()), doctest::Contains("bans.toml"));
        CHECK(contents_of(path) == text);
    }
}

}  // namespace
}  // namespace periapsis
