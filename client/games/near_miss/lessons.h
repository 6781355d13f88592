// The game's "how to play".
#pragma once

#include "client/games/catalog.h"

namespace periapsis::near_miss {

std::vector<Lesson> lessons();

}  // namespace periapsis::near_miss
