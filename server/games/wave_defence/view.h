// What a viewer sees of a run: everything round the drones that they follow, and little of the rest.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

// The drones that a viewer with these seats follows. A viewer with no seats is a spectator.
SeatSet followed_by(const Run& run, SeatSet seats);
void write_view(const Run& run, SeatSet followed, View& view);

}  // namespace periapsis::wave_defence
