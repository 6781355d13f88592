// The pilot's last check of each move, against the bolts, wreckage and Stompers' marks on its screen.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

// Returns `move` if nothing would hit the drone, or else the closest safe move.
Vec2 dodge_hazards(const Run& run, const Seat& seat, Vec2 move);

}  // namespace periapsis::wave_defence
