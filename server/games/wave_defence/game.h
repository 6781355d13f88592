// Wave defence, behind the interface that all games share.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

const GameInfo& game_info();
// Returns a run in the pause before its first wave.
Run start(const Dials& dials, const MatchSetup& setup);
// The hash leaves out seats that are not in play, so that it does not depend on the seat limit.
std::uint64_t hash_of(const Run& run);

std::unique_ptr<Game> make_game();

}  // namespace periapsis::wave_defence
