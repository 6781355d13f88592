// Where robots on the ground head in a fight, and how classic ones find their way to it.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

// The course of a robot that fights something at `target`. Each kind keeps its own distance.
Vec2 fighting_course(const Dials& dials, const Robot& robot, Vec2 target);
// Sets the robot's velocity, unless it is dashing, and turns it to face `watched`, or else the way it moves.
void drive(const Run& run, Robot& robot, Vec2 velocity, std::optional<Vec2> watched);

// Steers the robots with no mind, which always know the path to a drone, and runs their attacks.
void steer_classic_robots(Run& run);

}  // namespace periapsis::wave_defence
