#include "server/state/identity_file.h"

#include <doctest/doctest.h>

#include "tests/common/scratch_folder.h"

namespace periapsis {
namespace {

using doctest::Contains;

constexpr const char* public_key = "81fca5a4f167db09737d0f7be28eb8d1d06c27617eaeb60ac673fd1461e3f719";

std::string key_line() {
    return std::string("secret_key = \"1492bb810537f6ee0ba9eb3250ac5caf55c9a85a480e32848fc3c719a606295e") +
           public_key + "\"";
}

TEST_CASE("the first start makes an identity that only its owner can read, and the next keeps it") {
    const ScratchFolder folder;
    const Identity first = load_identity(folder.path() / "state");
    CHECK(is_private(folder.path() / "state/identity.toml"));
    CHECK(load_identity(folder.path() / "state").secret() == first.secret());
    CHECK(load_identity(folder.path() / "other").secret() != first.secret());
}

TEST_CASE("a version 1 identity file opens, even after a trip through Windows") {
    const ScratchFolder folder;
    for (const std::string& text :
         {"version = 1\n" + key_line(), "\xEF\xBB\xBFversion = 1\r\n" + key_line()}) {
        folder.write("identity.toml", text);
        const std::string key = load_identity(folder.path()).public_key();
        CHECK(to_hex(key) == public_key);
        CHECK(fingerprint(key) == "c6ac-b9c1-51ca-f8a2-fae9");
    }
}

TEST_CASE("a damaged identity is reported, and never replaced") {
    const std::string good = "version = 1\n" + key_line();
    std::string one_digit_off = good;
    one_digit_off[good.find("1492")] = '2';

    const ScratchFolder folder;
    for (const std::string& text : {std::string(), good.substr(0, 80), one_digit_off, key_line()}) {
        const auto path = folder.write("identity.toml", text);
        CHECK_THROWS_WITH(load_identity(folder.path()), Contains("is damaged; restore it"));
        CHECK(contents_of(path) == text);
    }
}

TEST_CASE("an identity from a later release, or behind a broken link, is left alone") {
    const ScratchFolder folder;
    const auto path = folder.write("identity.toml", "version = 2\n");
    CHECK_THROWS_WITH(load_identity(folder.path()), Contains("later release"));
    CHECK(contents_of(path) == "version = 2\n");

    std::filesystem::remove(path);
    std::filesystem::create_symlink("unmounted", path);
    CHECK_THROWS_WITH(load_identity(folder.path()), Contains("cannot read"));
    CHECK(std::filesystem::is_symlink(path));
}

}  // namespace
}  // namespace periapsis
