// Near-miss, behind the interface that all games share. A match is one round.
#pragma once

#include "server/games/near_miss/round.h"

namespace periapsis::near_miss {

const GameInfo& game_info();
Round start(const Dials& dials, const MatchSetup& setup);
void write_view(const Round& round, View& view);
// The hash leaves out seats that are not in play, so that it does not depend on the seat limit.
std::uint64_t hash_of(const Round& round);

std::unique_ptr<Game> make_game();

}  // namespace periapsis::near_miss
