// The maps: a beacon mission's maze, made from a seed, and the fixed arenas.
#pragma once

#include <array>
#include <cstdint>

#include "common/games/wave_defence.h"
#include "server/games/wave_defence/map.h"

namespace periapsis::wave_defence {

struct Maze {
    Map map;
    std::array<Vec2, beacon_count> beacons;
};

// Every part of it can be reached from the middle, where the drones start.
Maze make_maze(std::uint64_t seed);

// The arenas that a run goes through. Each is 1800 by 1200, with a clear middle for the drones.
const std::vector<Map>& layouts();

}  // namespace periapsis::wave_defence
