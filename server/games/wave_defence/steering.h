// Where robots on the ground head in a fight, and how classic ones find their way to it.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

// At close quarters with something at `target`: each kind keeps its own distance.
Vec2 fighting_course(const Dials& dials, const Robot& robot, Vec2 target);
// Sets its velocity, unless it is dashing, and turns it to what it watches, or else the way it goes.
void drive(const Run& run, Robot& robot, Vec2 velocity, std::optional<Vec2> watched);

// Those with no mind, which always know the way to a drone. Runs their attacks too.
void steer_classic_robots(Run& run);

}  // namespace periapsis::wave_defence
