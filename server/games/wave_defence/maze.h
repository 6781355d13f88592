// The maze of a beacon mission, made from a seed.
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

}  // namespace periapsis::wave_defence
