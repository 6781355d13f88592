// A player's inputs and commands, in one form for every game.
#pragma once

#include <cstdint>
#include <vector>

#include "common/base/geometry.h"

namespace periapsis {

constexpr int max_buttons = 8;
constexpr int max_seats = 8;
constexpr int max_command_arguments = 8;

// The device that a player aims with. A game may give aim assist to keys and sticks.
enum class Aim { none, pointer, keys, stick };
// The number of steps in a full turn, for an aim angle on the wire.
constexpr int aim_steps = 65536;

struct Input {
    // Its length is at most 1.
    Vec2 move{};
    // A bit for each button: down now, and pressed since the last tick.
    std::uint32_t held = 0;
    std::uint32_t pressed = 0;
    Aim aim = Aim::none;
    double aim_angle = 0;
    // The position that the player points at, in whole game units.
    Vec2 point{};

    bool operator==(const Input&) const = default;
};

// Merges the inputs of one player's two devices. The second's aim wins, if it has one.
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
