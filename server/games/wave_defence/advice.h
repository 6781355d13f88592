// Which of a run's robots and pilots asks the advisor next, and when an answer may still act.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

bool has_question(const Run& run);
// Returns the question of the unit that has waited longest. No set of candidates is asked about twice.
std::optional<Question> take_question(Run& run);
Verdict take_advice(Run& run, const Advice& advice);
// Cancels all advice, so that robots and pilots follow their own plans again.
void drop_advice(Run& run);

}  // namespace periapsis::wave_defence
