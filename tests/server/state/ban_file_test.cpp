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
    folder.write(
        "bans.toml",
        "\xEF\xBB\xBFVersion = 1\r\n[[Bans]]\r\nAddress = ' 203.0.113.9 '\r\n[[Bans]]\r\ndevice = '6A6b" +
            std::string(60, '0') + "'\r\nname = 'Pest'\r\n");
    CHECK(load_bans(folder.path()) ==
          Bans{{.ip = 0xCB007109}, {.device = padded_device("jk"), .name = "Pest"}});
}

TEST_CASE("a ban file that could let someone back in is an error, and is left as it is") {
    const ScratchFolder folder;
    for (const char* text :
         {"", "version = 2", "version = 1\nbans = 3", "version = 1\nbans = [3]",
          "version = 1\n[[ban]]\naddress = '1.2.3.4'", "version = 1\n[[bans]]\naddress = '1.2.3'",
          "version = 1\n[[bans]]\nname = 'Pest'", "version = 1\n[[bans"}) {
        CAPTURE(text);
        const auto path = folder.write("bans.toml", text);
        CHECK_THROWS_WITH(load_bans(folder.path()), doctest::Contains("bans.toml"));
        CHECK(contents_of(path) == text);
    }
}

TEST_CASE("what a ban would ignore is refused, with its line") {
    const ScratchFolder folder;
    for (const char* entry :
         {"address = '1.2.3.4'\nexpires = 2030-01-01", "name = 'Pest'\ndevice = '6a6b6c6d6e'",
          "address = '1.2.3.4'\nname = 7", "name = 'Pests'\naddress = '1.2.3.0/24'",
          "Address = '1.2.3.4'\naddress = '1.2.3.5'"}) {
        CAPTURE(entry);
        folder.write("bans.toml", std::string("version = 1\n[[bans]]\n") + entry);
        CHECK_THROWS_WITH(load_bans(folder.path()), doctest::Contains("bans.toml:4: "));
    }
}

TEST_CASE("a ban of a short mark covers that mark alone") {
    const Ban ban{.device = padded_device("jk")};
    CHECK(ban.covers("jk", 1));
    for (const char* other : {"", "j", "jkl"}) CHECK_FALSE(ban.covers(other, 1));
}

}  // namespace
}  // namespace periapsis
