// Runs the robots that have minds: spreads their planning over the ticks, and turns plans into movement and
// attacks.
#pragma once

#include "server/games/wave_defence/run.h"
#include "server/games/wave_defence/situation.h"

namespace periapsis::wave_defence {

// Moves the run to another map, and builds its waypoint graph if any robot will need it.
void set_map(Run& run, const Map& map);

// Null for a robot that has no mind.
const Mind* mind_of(const Run& run, const Robot& robot);

// What the planner knows of the robot's own body.
Self self_of(const Run& run, const Robot& robot);
void list_allies(const Run& run, const Robot& robot, std::vector<Ally>& allies);

// Runs one tick of every robot that has a mind. At most one of them makes a new plan.
void run_robot_ai(Run& run);

}  // namespace periapsis::wave_defence
