// What is left of a large tactical robot: pieces that slide, hurt whatever they meet, and fade.
#pragma once

#include "server/games/wave_defence/crowd.h"

namespace periapsis::wave_defence {

// Past this, a robot leaves none.
constexpr std::size_t max_wrecks = 200;

void scatter_wreckage(Run& run, const Robot& robot, int seat);
void slide_wreckage(Run& run, const Crowd& crowd);

}  // namespace periapsis::wave_defence
