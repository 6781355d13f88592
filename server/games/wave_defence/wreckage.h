// What is left of a large tactical robot: pieces that slide, hurt whatever they meet, and fade.
#pragma once

#include "server/games/wave_defence/robot_grid.h"

namespace periapsis::wave_defence {

// At this limit, a robot leaves no wreckage.
constexpr std::size_t max_wrecks = 200;

void scatter_wreckage(Run& run, const Robot& robot, int seat);
void slide_wreckage(Run& run, const RobotGrid& grid);

}  // namespace periapsis::wave_defence
