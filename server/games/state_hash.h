// Folds a game's state into one number, to show that two runs went the same way.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <ranges>
#include <type_traits>

#include "common/base/geometry.h"
#include "common/base/random.h"

namespace periapsis {

class StateHash {
public:
    void add_bits(std::uint64_t bits) { value_ = std::rotl((value_ ^ bits) * 0x9E3779B97F4A7C15, 29); }

    // Takes numbers, enums, vectors and generators, and optionals and lists of those.
    template <typename... Values>
    void add(const Values&... values) {
        (add_one(values), ...);
    }

    std::uint64_t value() const { return value_; }

private:
    void add_one(double number) { add_bits(std::bit_cast<std::uint64_t>(number)); }
    void add_one(Vec2 vector) { add(vector.x, vector.y); }
    // Draws from a copy, so that hashing leaves the match as it was.
    void add_one(Random random) { add_bits(random.bits()); }

    template <typename Whole>
    requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
    void add_one(Whole number) { add_bits(static_cast<std::uint64_t>(number)); }

    template <typename Value>
    void add_one(const std::optional<Value>& value) {
        add(value.has_value());
        if (value) add(*value);
    }

    template <std::ranges::sized_range List>
    void add_one(const List& list) {
        add(std::ranges::size(list));
        for (const auto& value : list) add(value);
    }

    std::uint64_t value_ = 1;
};

}  // namespace periapsis
