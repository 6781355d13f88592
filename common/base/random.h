// Seeded random numbers for games and simulations. Secrets come from link/keys.h instead.
#pragma once

#include <cstdint>
#include <pcg_random.hpp>

namespace periapsis {

// The standard's distributions differ between libraries, so a seed would not repeat its match with them.
class Random {
public:
    explicit Random(std::uint64_t seed = 0) : engine_(seed) {}

    std::uint32_t bits() { return engine_(); }
    double between(double low, double high) { return low + (high - low) * (engine_() * 0x1p-32); }
    int below(int count) { return static_cast<int>(engine_(static_cast<std::uint32_t>(count))); }
    bool chance(double probability) { return between(0, 1) < probability; }

    bool operator==(const Random&) const = default;

private:
    pcg32 engine_;
};

}  // namespace periapsis
