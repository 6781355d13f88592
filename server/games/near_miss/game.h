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

// The bots differ only in how many drops they think through.
// Chooses a drop for the field as it is now. Changes nothing but the random generator.
BallRow choose_drop(Round& round, Bot bot);

}  // namespace periapsis::near_miss
