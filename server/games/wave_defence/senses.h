// Sight, radio and hearing: the only ways by which a tactical robot learns of a drone.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

// A robot on the ground never sees a drone that could not see it.
bool can_see(const Run& run, const Robot& robot, const Drone& drone);

// Runs one tick of all three, for every robot.
void run_senses(Run& run);

}  // namespace periapsis::wave_defence
