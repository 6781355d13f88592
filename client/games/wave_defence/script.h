// The swarm's drone. It is also the load behind the published figures, so a change here changes what they
// mean.
#pragma once

#include "client/games/headless.h"

namespace periapsis::wave_defence {

// Circles the middle, backs away from what is near, fires at the nearest robot, and takes a random upgrade.
std::unique_ptr<Script> make_script(std::uint64_t seed);

}  // namespace periapsis::wave_defence
