// The pilot's way through a maze, from the beacons and walls that the minimap shows.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

// Commits it to the nearest red beacon if it has none, and mends a route that it has strayed from.
void plan_route(const Run& run, Seat& seat);
// Along the route, to a stop at its end.
Vec2 route_move(const Seat& seat);
// Whether a whole boost fits before its next turn.
bool has_clear_run(const Run& run, const Seat& seat);

}  // namespace periapsis::wave_defence
