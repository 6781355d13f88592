// How ships move: thrust, gravity, facing, walls and collisions.
#pragma once

#include "server/games/black_hole/arena.h"

namespace periapsis::black_hole {

// Within this ring, gravity beats thrust.
double capture_radius(const Arena& arena);
// A ship whose centre is within this is lost.
double horizon_radius(const Arena& arena);
Vec2 gravity_at(const Arena& arena, Vec2 position);
// How far a ship's centre can go from the hole, on each axis.
Vec2 ship_bounds(const Dials& dials);

// An instant change of velocity, for which `by` gets the credit.
void kick(const Arena& arena, Ship& ship, Vec2 change, int by);

void fly_ships(Arena& arena, const ControlsBySeat& controls);
void collide_ships(Arena& arena);
void limit_speeds(Arena& arena);
// Between rounds there is no gravity, and ships glide to a stop.
void drift_ships(Arena& arena);

}  // namespace periapsis::black_hole
