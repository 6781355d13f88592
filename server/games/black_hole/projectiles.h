// Bullets and meteors in flight. Each move is swept, so nothing fast passes through what it should hit.
#pragma once

#include "server/games/black_hole/arena.h"

namespace periapsis::black_hole {

// Applies a weapon's kick to a meteor, which feels only a share of it.
void knock(const Arena& arena, Meteor& meteor, Vec2 kick);

void fly_bullets(Arena& arena);
void launch_meteors(Arena& arena);
void fly_meteors(Arena& arena);

}  // namespace periapsis::black_hole
