// Robots' bodies: spawning, moving, pushing each other apart, ramming drones and being destroyed.
#pragma once

#include "server/games/wave_defence/robot_grid.h"

namespace periapsis::wave_defence {

// Multiplies robots' speed and fire rate in this wave.
double pace(const Run& run);

// Whether the limit on living robots allows one more. A splitter counts as its splinters.
bool can_add_robot(const Run& run, RobotKind kind);
// Spawns a robot at `from`, which must be clear of walls, and slides it by `offset`. Invalidates references
// to robots.
void add_robot(Run& run, RobotKind kind, Vec2 from, Vec2 offset = {});

// Stops every robot, and cancels its attack.
void stop_robots(Run& run);
// Moves each robot by its velocity, and pushes overlapping robots apart.
void move_robots(Run& run, const RobotGrid& grid);
void ram_drones(Run& run, const RobotGrid& grid);
// `seat` gets the points if this destroys it.
void damage_robot(Run& run, Robot& robot, double damage, int seat);
// Removes destroyed robots, and turns each destroyed splitter into splinters.
void remove_destroyed(Run& run);

}  // namespace periapsis::wave_defence
