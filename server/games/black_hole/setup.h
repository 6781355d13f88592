// The arena's options and bots, and what they mean for a match.
#pragma once

#include "server/games/black_hole/arena.h"
#include "server/games/game.h"

namespace periapsis::black_hole {

const GameInfo& game_info();

Pilot pilot_for(const SeatSetup& setup);

// In the countdown of its first round.
Arena start(const Dials& dials, const MatchSetup& setup);

}  // namespace periapsis::black_hole
