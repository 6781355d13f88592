// What the arena's bots decide. They fly by the same physics as people.
#pragma once

#include "server/games/black_hole/arena.h"

namespace periapsis::black_hole {

Brain new_brain(Arena& arena);

// For a living ship. Changes nothing but that ship's brain and the generator.
Orders bot_orders(Arena& arena, int number);

}  // namespace periapsis::black_hole
