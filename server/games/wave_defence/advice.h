// Which of a run's robots and pilots asks the advisor next, and when an answer may still act.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

bool has_question(const Run& run);
// Of the unit that has gone longest without one. No set of candidates is asked about twice.
std::optional<Question> take_question(Run& run);
Verdict take_advice(Run& run, const Advice& advice);
// Everyone is back on their own plans.
void drop_advice(Run& run);

}  // namespace periapsis::wave_defence
