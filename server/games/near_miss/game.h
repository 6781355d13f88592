// Near-miss, behind the interface that all games share. A match is one round.
#pragma once

#include "server/games/near_miss/round.h"

namespace periapsis::near_miss {

const GameInfo& game_info();
std::vector<Dial> list_dials(Dials& dials);
Round start(const Dials& dials, const MatchSetup& setup);
void write_view(const Round& round, View& view);

std::unique_ptr<Game> make_game();

}  // namespace periapsis::near_miss
