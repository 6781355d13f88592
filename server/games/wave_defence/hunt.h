// Joins robots' minds to their bodies: it rations the planning, and carries out the plans.
#pragma once

#include "server/games/wave_defence/run.h"
#include "server/games/wave_defence/tactics/situation.h"

namespace periapsis::wave_defence {

// Moves the run to another map, with its corridors if any robot will need them.
void set_map(Run& run, const Map& map);

// Null for a robot that has none.
const Mind* mind_of(const Run& run, const Robot& robot);

// What its planner is given, besides its mind.
Self self_of(const Run& run, const Robot& robot);
void list_allies(const Run& run, const Robot& robot, std::vector<Ally>& allies);

// One tick of every robot that has a mind. At most one of them gets new candidates.
void run_hunt(Run& run);

}  // namespace periapsis::wave_defence
