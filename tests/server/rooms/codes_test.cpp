#include "server/directory/codes.h"

#include <doctest/doctest.h>

#include "tests/world/seeded_secrets.h"

namespace periapsis {
namespace {

TEST_CASE("a code is four characters, none of which looks like another") {
    const SeededSecrets secrets(1);
    Codes codes;
    for (int count = 0; count < 1000; ++count) {
        const std::string code = codes.take({});
        REQUIRE(code.size() == 4);
        REQUIRE(code.find_first_of("0OQ1IL2Z5S8B") == std::string::npos);
    }
}

TEST_CASE("a code rests for an hour before it is given out again") {
    const SeededSecrets secrets(1);
    Codes codes;
    std::unordered_set<std::string> old;
    for (int count = 0; count < 5000; ++count) {
        const std::string code = codes.take({});
        REQUIRE(old.insert(code).second);
        codes.release(code, {});
    }
    const auto reused_at = [&](Duration later) {
        int reused = 0;
        for (int count = 0; count < 5000; ++count)
            reused += old.contains(codes.take(TimePoint() + later)) ? 1 : 0;
        return reused;
    };
    CHECK(reused_at(59min) == 0);
    CHECK(reused_at(60min) > 0);
}

}  // namespace
}  // namespace periapsis
