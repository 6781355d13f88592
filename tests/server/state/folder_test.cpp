#include "server/state/folder.h"

#include <doctest/doctest.h>

#include "tests/common/scratch_folder.h"

namespace periapsis {
namespace {

TEST_CASE("a folder that has lost its key does not open, until it is restored or renewed") {
    const ScratchFolder folder;
    const std::string first = open_state_folder(folder.path()).identity.secret();
    CHECK_THROWS_WITH(renew_identity(folder.path()), doctest::Contains("never replaced"));
    const std::string backup = contents_of(folder.path() / "identity.toml");
    std::filesystem::remove(folder.path() / "identity.toml");
    CHECK_THROWS_WITH(
        open_state_folder(folder.path()),
        doctest::Contains("restore it from a backup, or run periapsis-server once with --new-identity"));

    SUBCASE("restored") {
        folder.write("identity.toml", backup);
        CHECK(open_state_folder(folder.path()).identity.secret() == first);
    }
    SUBCASE("renewed") {
        const std::string second = renew_identity(folder.path()).secret();
        CHECK(second != first);
        CHECK(open_state_folder(folder.path()).identity.secret() == second);
    }
}

TEST_CASE("bans without a key are a folder that has lost it, but a token alone is not") {
    const ScratchFolder with_bans;
    with_bans.write("bans.toml", "version = 1");
    CHECK_THROWS_WITH(open_state_folder(with_bans.path()), doctest::Contains("identity.toml is missing"));
    const ScratchFolder with_token;
    with_token.write("admin-token", "0123456789abcdef");
    CHECK(open_state_folder(with_token.path()).admin_token == "0123456789abcdef");
}

}  // namespace
}  // namespace periapsis
