// The bot that flies a drone. It uses only what is on its screen, and gives the inputs that a person could.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

// Null if no robot is in sight.
const Robot* nearest_in_sight(const Run& run, const Drone& drone);
// The options that the advisor may choose among.
std::vector<Task> list_tasks(const Run& run, const Seat& seat);

// The drone must be alive. Changes nothing but the seat's own plans and the random generator.
Input pilot_input(Run& run, int number);
// Under autoplay, the player's own moving, aiming and firing each override the pilot's, separately.
Input with_override(Input pilots, const Input& players);
// The upgrade that the pilot picks, as an index into the offer.
int pilot_choice(const Run& run, const Record& record, const Offer& offer);

// Checks a move against the bolts, wreckage and Stompers' marks on the pilot's screen.
// Returns `move` if nothing would hit the drone, or else the closest safe move.
Vec2 dodge_hazards(const Run& run, const Seat& seat, Vec2 move);

// These three find the way through a maze, from the beacons and walls that the minimap shows.
// Picks the nearest red beacon if the pilot has none, and plans again if it has strayed from its route.
void plan_route(const Run& run, Seat& seat);
// The move that follows the route, and stops at its end.
Vec2 route_move(const Seat& seat);
// Whether a whole boost fits before its next turn.
bool has_clear_run(const Run& run, const Seat& seat);

}  // namespace periapsis::wave_defence
