// The swarm's near-miss player.
#pragma once

#include "client/games/headless.h"

namespace periapsis::near_miss {

// Swings its aim about for a second, for the others to see, and drops at a random legal spot.
std::unique_ptr<Script> make_script(std::uint64_t seed);

}  // namespace periapsis::near_miss
