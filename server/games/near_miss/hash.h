// A round's whole state as one number.
#pragma once

#include "server/games/near_miss/round.h"

namespace periapsis::near_miss {

// Leaves out seats that are not in play, so that the number does not depend on the seat limit.
std::uint64_t hash_of(const Round& round);

}  // namespace periapsis::near_miss
