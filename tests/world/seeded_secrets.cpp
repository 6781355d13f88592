#include "tests/world/seeded_secrets.h"

#include <sodium.h>

#include <span>

#include "common/base/random.h"

namespace periapsis {

SeededSecrets::SeededSecrets(std::uint64_t seed) {
    static Random sequence(1);
    static randombytes_implementation seeded{
        .implementation_name = [] { return "seeded"; },
        .random = [] { return static_cast<std::uint32_t>(sequence.bits()); },
        .buf =
            [](void* bytes, std::size_t count) {
                for (char& byte : std::span(static_cast<char*>(bytes), count))
                    byte = static_cast<char>(sequence.bits());
            }};
    // Starting draws some bytes, and only the first time.
    if (sodium_init() < 0) std::abort();
    sequence = Random(seed);
    randombytes_set_implementation(&seeded);
}

}  // namespace periapsis
