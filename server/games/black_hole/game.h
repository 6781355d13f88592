// The black-hole arena, behind the interface that all games share.
#pragma once

#include "server/games/black_hole/arena.h"

namespace periapsis::black_hole {

const GameInfo& game_info();
Pilot pilot_for(const SeatSetup& setup);
// Returns an arena in the countdown of its first round.
Arena start(const Dials& dials, const MatchSetup& setup);
void write_view(const Arena& arena, View& view);
// The hash leaves out seats that are not in play, so that it does not depend on the seat limit.
std::uint64_t hash_of(const Arena& arena);

std::unique_ptr<Game> make_game();

}  // namespace periapsis::black_hole
