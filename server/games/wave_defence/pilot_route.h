// The pilot's way through a maze, from the beacons and walls that the minimap shows.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

// Picks the nearest red beacon if the pilot has none, and plans again if it has strayed from its route.
void plan_route(const Run& run, Seat& seat);
// The move that follows the route, and stops at its end.
Vec2 route_move(const Seat& seat);
// Whether a whole boost fits before its next turn.
bool has_clear_run(const Run& run, const Seat& seat);

}  // namespace periapsis::wave_defence
