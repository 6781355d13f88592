// Where each manoeuvre would go. Those that give several give the best first.
#pragma once

#include "server/games/wave_defence/tactics/situation.h"

namespace periapsis::wave_defence {

// Ways round to the quarry's left and right, which keep clear of it until the end.
std::vector<Route> flanking_routes(const Situation& situation);
// Out of the quarry's sight, near where it is heading.
std::vector<Vec2> hiding_places(const Situation& situation, std::size_t count);
// Near the robot, and further from the quarry.
std::vector<Vec2> refuges(const Situation& situation, std::size_t count);
// Where the quarry could have got to, and neither this robot nor an ally has in hand.
std::vector<Vec2> branches_to_search(const Situation& situation, std::size_t count);
// The corridors by which the quarry could leave, in an order that is the same for every robot.
std::vector<Vec2> exits(const Situation& situation);
std::vector<Vec2> patrol_places(const Situation& situation, std::size_t count);
// The first place on the quarry's track that the robot can be at, with `spare_s` in hand.
std::optional<Vec2> crossing(const Situation& situation, double spare_s);

}  // namespace periapsis::wave_defence
