// A raid on a maze: its patrols, its beacons and their reinforcements. Each beacon counts as a wave.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

constexpr int max_maze_seed = 2'000'000'000;

// Builds the maze, unless the run is in it already. Gives whether it did.
bool enter_maze(Run& run);
// For the checkpoint, from which as many are posted again.
void count_survivors(Run& run);
// Once the drones are down, at the start of each wave. A new maze gets its robots.
void begin_leg(Run& run, bool is_new_maze);
// One tick of a fight. Gives whether a beacon has turned blue.
bool charge_beacons(Run& run);
bool is_completed(const Run& run);
// Where drones are put down: at the latest blue beacon, or else in the middle.
Vec2 drop_point(const Run& run);

void save_mission(const Run& run, Checkpoint& checkpoint);
void restore_mission(Run& run, const Checkpoint& checkpoint);

}  // namespace periapsis::wave_defence
