// The arenas that a run goes through. Each is 1800 by 1200, with a clear middle for the drones.
#pragma once

#include "server/games/wave_defence/map.h"

namespace periapsis::wave_defence {

const std::vector<Map>& layouts();

}  // namespace periapsis::wave_defence
