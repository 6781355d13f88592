// Wave defence, behind the interface that all games share.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

const GameInfo& game_info();
// In the pause before its first wave.
Run start(const Dials& dials, const MatchSetup& setup);

std::unique_ptr<Game> make_game();

}  // namespace periapsis::wave_defence
