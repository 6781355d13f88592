// What the arena's bots decide. They fly by the same physics as people.
#pragma once

#include "server/games/black_hole/arena.h"

namespace periapsis::black_hole {

BotState new_bot_state(Arena& arena);

// The ship must be alive. Changes nothing but that bot's state and the random generator.
ShipControls bot_controls(Arena& arena, int number);

}  // namespace periapsis::black_hole
