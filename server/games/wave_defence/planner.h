// The manoeuvres that a robot could make now, and how it rates them.
#pragma once

#include "server/games/wave_defence/situation.h"

namespace periapsis::wave_defence {

// Returns from one to max_candidates candidates, each with a route, best first.
std::vector<Candidate> list_candidates(const Situation& situation);

// Whether a withdrawing robot may choose this manoeuvre.
bool is_withdrawal(Manoeuvre kind);

}  // namespace periapsis::wave_defence
