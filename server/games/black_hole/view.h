// What every viewer sees of the arena.
#pragma once

#include "server/games/black_hole/arena.h"

namespace periapsis::black_hole {

void write_view(const Arena& arena, View& view);

}  // namespace periapsis::black_hole
