// An arena's whole state as one number.
#pragma once

#include "server/games/black_hole/arena.h"

namespace periapsis::black_hole {

// Leaves out seats that are not in play, so that the number does not depend on the seat limit.
std::uint64_t hash_of(const Arena& arena);

}  // namespace periapsis::black_hole
