// Which robots a wave brings, and how they come through the pads.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

RobotKind draw_kind(Run& run);
// Scales a number of robots, given for one drone, to the number of drones in the run.
int scaled_for_team(const Run& run, double robots);

// Sizes the wave for the drones that are in the run now.
void plan_wave(Run& run);
void run_pads(Run& run);
// Counts the robots that are alive or still to come.
int robots_left(const Run& run);

}  // namespace periapsis::wave_defence
