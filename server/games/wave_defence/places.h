// Goals for each manoeuvre. A function that returns several puts the best first.
#pragma once

#include "server/games/wave_defence/situation.h"

namespace periapsis::wave_defence {

// Routes round to the quarry's left and right, which keep clear of it until the end.
std::vector<Route> flanking_routes(const Situation& situation);
// Places out of the quarry's sight, near where it is heading.
std::vector<Vec2> hiding_places(const Situation& situation, std::size_t count);
// Places near the robot and further from the quarry.
std::vector<Vec2> refuges(const Situation& situation, std::size_t count);
// Places that the quarry could have reached, which this robot has not searched and no ally is heading for.
std::vector<Vec2> branches_to_search(const Situation& situation, std::size_t count);
// The corridors by which the quarry could leave, in an order that is the same for every robot.
std::vector<Vec2> exits(const Situation& situation);
std::vector<Vec2> patrol_places(const Situation& situation, std::size_t count);
// The first place on the quarry's track that the robot can reach with `spare_s` to spare.
std::optional<Vec2> crossing(const Situation& situation, double spare_s);

}  // namespace periapsis::wave_defence
