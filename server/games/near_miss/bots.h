// Where near-miss's bots drop. They differ only in how many drops they think through.
#pragma once

#include "server/games/near_miss/round.h"

namespace periapsis::near_miss {

// Chooses a drop for the field as it is now. Changes nothing but the random generator.
BallRow choose_drop(Round& round, Bot bot);

}  // namespace periapsis::near_miss
