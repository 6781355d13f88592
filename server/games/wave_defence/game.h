// Wave defence, behind the interface that all games share.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

const GameInfo& game_info();
// Returns a run in the pause before its first wave.
Run start(const Dials& dials, const MatchSetup& setup);
// The drones that a viewer with these seats follows. A viewer with no seats is a spectator.
SeatSet followed_by(const Run& run, SeatSet seats);
// Writes everything near the followed drones, and little of the rest.
void write_view(const Run& run, SeatSet followed, View& view);
// The hash leaves out seats that are not in play, so that it does not depend on the seat limit.
std::uint64_t hash_of(const Run& run);

std::unique_ptr<Game> make_game();

}  // namespace periapsis::wave_defence
