// What a viewer sees of a run: everything round the drones that they follow, and little of the rest.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

// The drones that someone with these seats follows; with none, they are a spectator.
SeatSet followed_by(const Run& run, SeatSet seats);
void write_view(const Run& run, SeatSet followed, View& view);

}  // namespace periapsis::wave_defence
