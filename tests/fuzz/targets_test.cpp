// A short, seeded stand-in for the fuzzer, which keeps its targets working and runs under the sanitizers.
#include "tests/fuzz/targets.h"

#include <doctest/doctest.h>

#include "common/base/random.h"

namespace periapsis::fuzz {
namespace {

TEST_CASE("each parser survives its sound inputs, whole and with a few bytes changed") {
    Random random(1);
    for (const Target& target : all_targets()) {
        CAPTURE(target.name);
        const std::vector<std::string> seeds = target.seeds();
        for (std::size_t round = 0; round < seeds.size() + 150; ++round) {
            CAPTURE(round);
            std::string input = seeds[round % seeds.size()];
            for (int changes = round < seeds.size() ? 0 : 1 + random.below(3); changes > 0; --changes)
                input[random.below(static_cast<int>(input.size()))] = static_cast<char>(random.bits());
            CHECK_NOTHROW(target.run(input));
        }
    }
}

}  // namespace
}  // namespace periapsis::fuzz
