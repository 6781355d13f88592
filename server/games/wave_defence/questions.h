// The words and facts that go to the advisor, for a robot and for the pilot.
#pragma once

#include "server/games/wave_defence/run.h"
#include "server/games/wave_defence/tactics/situation.h"

namespace periapsis::wave_defence {

// It takes no run, so that it can hold nothing that the robot does not know.
Question robots_question(const Map& map, const Self& self, const Mind& mind, std::span<const Ally> allies,
                         Tick now);
// About the pilot's errands, from what its player can see.
Question pilots_question(const Run& run, const Seat& seat);

}  // namespace periapsis::wave_defence
