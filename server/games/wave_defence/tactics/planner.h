// The manoeuvres that a robot could make now, and how it rates them.
#pragma once

#include "server/games/wave_defence/tactics/situation.h"

namespace periapsis::wave_defence {

// From one to max_candidates of them, each with a route, and the best first.
std::vector<Candidate> list_candidates(const Situation& situation);

// The wounded may do nothing else.
bool is_withdrawal(Manoeuvre kind);

}  // namespace periapsis::wave_defence
