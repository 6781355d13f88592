// The pilot's last check of each move, against the bolts, wreckage and Stompers' marks on its screen.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

// The move itself if nothing would hit the drone on it, or else the safe one that is most like it.
Vec2 guarded(const Run& run, const Seat& seat, Vec2 move);

}  // namespace periapsis::wave_defence
