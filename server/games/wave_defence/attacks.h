// What each kind of robot does: where it heads, and when and how it attacks.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

// Where a robot at `from` fires at a drone: partly ahead of it, more so in later waves.
Vec2 aim_point(const Run& run, Vec2 from, const Drone& drone);

// Sets each robot's velocity, and runs its attack.
void steer_robots(Run& run);

}  // namespace periapsis::wave_defence
