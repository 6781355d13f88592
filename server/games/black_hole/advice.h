// The goals that an arena bot asks the advisor about. An answer only biases its steering.
#pragma once

#include "server/games/black_hole/arena.h"

namespace periapsis::black_hole {

bool has_question(const Arena& arena);
// Returns the question of the bot that has waited longest.
std::optional<Question> take_question(Arena& arena);
Verdict take_advice(Arena& arena, const Advice& advice);

}  // namespace periapsis::black_hole
