// Pulses, bombs and bullets, and the one charge that they all draw on.
#pragma once

#include "server/games/black_hole/arena.h"

namespace periapsis::black_hole {

// The share of the full kick that is felt at a distance.
double pulse_share(const Dials& dials, double distance);
double blast_share(const Dials& dials, double distance);

// Whether `seat` can set the bomb off now. A meteor is `nobody`.
bool can_trigger(const Arena& arena, const Bomb& bomb, int seat);

void fire_weapons(Arena& arena, const ControlsBySeat& controls);
void run_bombs(Arena& arena);

}  // namespace periapsis::black_hole
