// When and how each kind of robot attacks.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

// Where a robot at `from` fires at a drone: partly ahead of it, more so in later waves.
Vec2 aim_point(const Run& run, Vec2 from, const Drone& drone);

// Runs one tick of the attack of the robot at this index. It may add robots, which invalidates references to
// them.
void run_weapon(Run& run, std::size_t index, bool may_begin);

// Runs one tick of a Stomper, following its plan.
void run_stomper(Run& run, Robot& stomper, const Mind& mind, double speed);

}  // namespace periapsis::wave_defence
