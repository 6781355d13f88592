// Folds a game's state into one number, to show that two runs went the same way.
#pragma once

#include <bit>
#include <cstdint>

#include "common/geometry.h"

namespace periapsis {

class StateHash {
public:
    void add_bits(std::uint64_t bits) { value_ = std::rotl((value_ ^ bits) * 0x9E3779B97F4A7C15, 29); }
    void add(double number) { add_bits(std::bit_cast<std::uint64_t>(number)); }

    void add(Vec2 vector) {
        add(vector.x);
        add(vector.y);
    }

    std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 1;
};

}  // namespace periapsis
