// A game that only shows what reached it, to test the rooms and the wire without any real game's rules.
#pragma once

#include "server/games/game.h"

namespace periapsis::toy {

enum CommandKind : std::uint32_t { add, refuse, fail, finish, break_saving, break_viewing };

struct SeatRow {
    static constexpr std::size_t table = 0;
    Cell id = 0;
    Cell held = 0;
    Cell presses = 0;
    // Of the arguments of `add`, each of which is also an event.
    Cell sum = 0;
    SeatSetup::Use use = SeatSetup::Use::off;
};

// It has one to three seats, the bots `idle` and `lazy`, and the option `colour`. A gold match has this
// relative cost.
constexpr double gold_cost = 10;
std::unique_ptr<Game> make_game(const std::string& id = "toy");

}  // namespace periapsis::toy
