// Robots' bodies: how they come, move, crowd each other, ram drones and are destroyed.
#pragma once

#include "server/games/wave_defence/crowd.h"

namespace periapsis::wave_defence {

// Multiplies robots' speed and fire rate in this wave.
double pace(const Run& run);

// Whether the limit on living robots allows one more. A splitter counts as its splinters.
bool has_room_for(const Run& run, RobotKind kind);
// It slides by `offset` from a place that is clear of walls. References to other robots do not survive this.
void add_robot(Run& run, RobotKind kind, Vec2 from, Vec2 offset = {});

// Stops them, and calls off their attacks.
void calm_robots(Run& run);
// By each one's velocity, and out of each other's way.
void move_robots(Run& run, const Crowd& crowd);
void ram_drones(Run& run, const Crowd& crowd);
// `seat` gets the points if this destroys it.
void damage_robot(Run& run, Robot& robot, double damage, int seat);
// Removes the destroyed ones, and bursts the splitters among them.
void clear_wrecks(Run& run);

}  // namespace periapsis::wave_defence
