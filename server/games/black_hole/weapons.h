// Pulses, bombs and bullets, the one charge that they all draw on, and meteors.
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

// Applies a weapon's kick to a meteor, which feels only a share of it.
void knock(const Arena& arena, Meteor& meteor, Vec2 kick);

// Moves are swept, so nothing fast passes through what it should hit.
void fly_bullets(Arena& arena);
void launch_meteors(Arena& arena);
void fly_meteors(Arena& arena);

}  // namespace periapsis::black_hole
