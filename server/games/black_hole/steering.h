// How a bot gets where it wants to be, and how it stays out of the hole.
#pragma once

#include <optional>

#include "server/games/black_hole/arena.h"

namespace periapsis::black_hole {

// A bot aims to close a gap in distance within this time.
constexpr double approach_s = 0.3;

// The thrust that brings a ship to `goal`, round the hole and the foe rather than through them.
Vec2 steer_to(const Arena& arena, const Seat& seat, Vec2 goal, Vec2 foe);
// The thrust that keeps it circling at a safe distance.
Vec2 steer_orbit(const Arena& arena, const Seat& seat);
// An inward thrust that grows as the ship nears a wall.
Vec2 wall_push(const Arena& arena, Vec2 position);

// The thrust that saves a ship which would otherwise come within its panic margin; nothing while it is safe.
std::optional<Vec2> escape_thrust(const Arena& arena, const Seat& seat);

}  // namespace periapsis::black_hole
