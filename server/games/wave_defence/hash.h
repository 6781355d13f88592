// A run's whole state as one number.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

// Leaves out seats that are not in play, so that the number does not depend on the seat limit.
std::uint64_t hash_of(const Run& run);

}  // namespace periapsis::wave_defence
