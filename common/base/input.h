// What a player does, in terms that suit every game.
#pragma once

#include <cstdint>
#include <vector>

#include "common/base/geometry.h"

namespace periapsis {

constexpr int max_buttons = 8;
constexpr int max_seats = 8;
constexpr int max_command_arguments = 8;

// What a player aims with. A game may help the coarser kinds.
enum class Aim { none, pointer, keys, stick };
// Steps in a turn, on the wire.
constexpr int aim_steps = 65536;

struct Input {
    // No longer than 1.
    Vec2 move{};
    // A bit for each button: down now, and pressed since the last tick.
    std::uint32_t held = 0;
    std::uint32_t pressed = 0;
    Aim aim = Aim::none;
    double aim_angle = 0;
    // A place that the player points at, in whole units of the game's own.
    Vec2 point{};

    bool operator==(const Input&) const = default;
};

// For one player with two devices. The aim is the second's, if it has one.
inline Input combined(Input first, const Input& second) {
    first.move = unit(first.move + second.move);
    first.held |= second.held;
    first.pressed |= second.pressed;
    if (second.aim != Aim::none) {
        first.aim = second.aim;
        first.aim_angle = second.aim_angle;
    }
    return first;
}

// A decision that must arrive exactly once, and that the game may refuse.
struct Command {
    std::uint32_t kind = 0;
    std::vector<std::int32_t> arguments;
};

}  // namespace periapsis
