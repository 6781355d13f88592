// The words and facts that go to the advisor, for a robot and for the pilot.
#pragma once

#include "server/games/wave_defence/run.h"
#include "server/games/wave_defence/situation.h"

namespace periapsis::wave_defence {

// Takes no Run, so that the question cannot hold anything that the robot does not know.
Question robot_question(const Map& map, const Self& self, const Mind& mind, std::span<const Ally> allies,
                        Tick now);
// Asks which task the pilot should take, using only what its player can see.
Question pilot_question(const Run& run, const Seat& seat);

}  // namespace periapsis::wave_defence
