// The swarm's arena player. It is also the benchmark's load, so a change here changes what the figures mean.
#pragma once

#include "client/games/headless.h"

namespace periapsis::black_hole {

// Always thrusts, turns about twice a second, and flees the ring. Seats 0 and 1 pulse when charged; 2 and 3
// fire the mini-gun one second in three. Each drops a bomb every 10 to 30 s.
std::unique_ptr<Script> make_script(std::uint64_t seed);

}  // namespace periapsis::black_hole
