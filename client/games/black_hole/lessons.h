// The game's "how to play".
#pragma once

#include "client/games/catalog.h"

namespace periapsis::black_hole {

std::vector<Lesson> lessons();

}  // namespace periapsis::black_hole
