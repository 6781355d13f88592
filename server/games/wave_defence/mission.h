// A raid on a maze: its patrols, its beacons and their reinforcements. Each beacon counts as a wave.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

constexpr int max_maze_seed = 2'000'000'000;

// Builds the maze, unless the run is in it already. Returns whether it did.
bool enter_maze(Run& run);
// Counts the living robots for the checkpoint, so that a restored run has as many.
void count_survivors(Run& run);
// Call at the start of each wave, after placing the drones. A new maze gets its robots.
void begin_maze_wave(Run& run, bool is_new_maze);
// Runs one tick of the beacons in a fight. Returns whether one has turned blue.
bool charge_beacons(Run& run);
bool is_completed(const Run& run);
// Where drones spawn: at the latest blue beacon, or else in the middle.
Vec2 drop_point(const Run& run);

void save_mission(const Run& run, Checkpoint& checkpoint);
void restore_mission(Run& run, const Checkpoint& checkpoint);

}  // namespace periapsis::wave_defence
