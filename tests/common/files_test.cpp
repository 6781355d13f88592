#include "common/os/files.h"

#include <doctest/doctest.h>

#include "tests/common/scratch_folder.h"

namespace periapsis {
namespace {

TEST_CASE("a path starts from the home folder, from the root, or from its base") {
    const std::filesystem::path base = home_folder() / "etc";
    CHECK(parse_path("~/peri", base) == home_folder() / "peri");
    CHECK(parse_path("~//peri", base) == home_folder() / "peri");
    CHECK(std::filesystem::weakly_canonical(parse_path("~", base)) ==
          std::filesystem::weakly_canonical(home_folder() / "."));
    CHECK(parse_path(" peri \r\n", base) == base / "peri");
    CHECK(parse_path(home_folder().string(), base) == home_folder());
}

TEST_CASE("a path that only a shell would understand is refused") {
    for (const char* typed : {"", " ", "~ada/peri", "$HOME/peri", "%APPDATA%", "\"/var/lib/peri\""})
        CHECK_THROWS_AS(parse_path(typed), UsageError);
}

#ifndef _WIN32
TEST_CASE("a file is written through its links, even before it exists") {
    const ScratchFolder folder;
    std::filesystem::create_symlink("second", folder.path() / "first");
    std::filesystem::create_symlink("dotfiles/real", folder.path() / "second");
    for (const char* text : {"one", "two"}) {
        write_private_file(folder.path() / "first", text);
        CHECK(std::filesystem::is_symlink(folder.path() / "first"));
        CHECK(contents_of(folder.path() / "dotfiles/real") == text);
    }
}
#endif

}  // namespace
}  // namespace periapsis
