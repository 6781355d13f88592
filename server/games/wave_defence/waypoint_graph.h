// A map's navigation graph: waypoints, joined by the straight paths that the widest robot can take.
#pragma once

#include <bitset>
#include <span>

#include "server/games/wave_defence/map.h"

namespace periapsis::wave_defence {

// Waypoints lie on a lattice of this pitch, and off the corners of walls.
constexpr int lattice_tiles = 6;
constexpr std::size_t max_waypoints = 256;
using WaypointSet = std::bitset<max_waypoints>;

class WaypointGraph {
public:
    struct Edge {
        int to = 0;
        float length = 0;
    };

    explicit WaypointGraph(const Map& map);

    int count() const { return static_cast<int>(places_.size()); }
    Vec2 place(int waypoint) const { return places_[waypoint]; }
    std::span<const Edge> edges_from(int waypoint) const { return edges_[waypoint]; }
    // The nearest waypoint in line of sight. `position` must be outside the walls.
    int nearest(const Map& map, Vec2 position) const;

private:
    std::vector<Vec2> places_;
    std::vector<std::vector<Edge>> edges_;
};

}  // namespace periapsis::wave_defence
