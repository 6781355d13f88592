// Drones' bullets and robots' bolts in flight. Each move is swept, so none passes through what it should hit.
#pragma once

#include "server/games/wave_defence/robot_grid.h"

namespace periapsis::wave_defence {

// At these limits a gun does not fire. Four drones with every upgrade and power-up stay well below
// max_bullets.
constexpr std::size_t max_bullets = 2000;
constexpr std::size_t max_bolts = 1000;

Flight launch(const Run& run, Vec2 origin, double angle, double speed, double range);
void fire_bolt(Run& run, Vec2 origin, double angle);

void fly_bullets(Run& run, const RobotGrid& grid);
void fly_bolts(Run& run);

}  // namespace periapsis::wave_defence
