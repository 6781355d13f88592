// The course of a match: spawns, the hole's growth, sudden death, who falls, and who wins.
#pragma once

#include <span>

#include "server/games/black_hole/arena.h"

namespace periapsis::black_hole {

void begin_round(Arena& arena);
void step(Arena& arena, std::span<const Input> inputs_by_seat);
void change_pilot(Arena& arena, int number, const Pilot& pilot);

// The ticks left in the countdown or the sudden-death warning; otherwise 0.
int ticks_left(const Arena& arena);
// Whether a side has won the match, though its last round may still be on screen.
bool is_decided(const Arena& arena);

}  // namespace periapsis::black_hole
