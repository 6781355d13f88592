// Which of a run's robots and pilots asks the advisor next, what it asks, and when an answer may still act.
#pragma once

#include "server/games/wave_defence/run.h"
#include "server/games/wave_defence/situation.h"

namespace periapsis::wave_defence {

bool has_question(const Run& run);
// Returns the question of the unit that has waited longest. No set of candidates is asked about twice.
std::optional<Question> take_question(Run& run);
Verdict take_advice(Run& run, const Advice& advice);
// Cancels all advice, so that robots and pilots follow their own plans again.
void drop_advice(Run& run);

// Takes no Run, so that the question cannot hold anything that the robot does not know.
Question robot_question(const Map& map, const Self& self, const Mind& mind, std::span<const Ally> allies,
                        Tick now);
// Asks which task the pilot should take, using only what its player can see.
Question pilot_question(const Run& run, const Seat& seat);

}  // namespace periapsis::wave_defence
