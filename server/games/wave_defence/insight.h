// The overlay's part of a view: what the robots near a camera know, have considered and have chosen.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

// More would not be readable, and would crowd the fight out of the snapshots.
constexpr std::size_t max_shown_minds = 12;

void write_insight(const Run& run, Vec2 camera, View& view);

}  // namespace periapsis::wave_defence
