// How a Stomper flies, folds, drops and blocks.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

// Runs one tick of a Stomper, following its plan.
void run_stomper(Run& run, Robot& stomper, const Mind& mind, double speed);

}  // namespace periapsis::wave_defence
