// The game's "how to play".
#pragma once

#include "client/games/catalog.h"

namespace periapsis::wave_defence {

std::vector<Lesson> lessons();

}  // namespace periapsis::wave_defence
