// Makes libsodium's randomness, and so each code, token and match seed, the same on every run of a test.
#pragma once

#include <cstdint>

namespace periapsis {

// Each one starts the sequence again.
struct SeededSecrets {
    explicit SeededSecrets(std::uint64_t seed);
};

}  // namespace periapsis
