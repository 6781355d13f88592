// Which robots a wave brings, and how they come through the pads.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

RobotKind draw_kind(Run& run);
// So many for one drone, and more for each further one.
int for_company(const Run& run, double robots);

// For the drones that are in the run now.
void plan_wave(Run& run);
void run_pads(Run& run);
// Alive, or still to come.
int robots_left(const Run& run);

}  // namespace periapsis::wave_defence
