// Shortest paths through the waypoint graph, computed a few steps at a time.
#pragma once

#include <deque>

#include "server/games/wave_defence/waypoint_graph.h"

namespace periapsis::wave_defence {

// Dijkstra's search from one waypoint to all the others.
class RouteTree {
public:
    RouteTree(const WaypointGraph& graph, int root);
    static RouteTree whole(const WaypointGraph& graph, int root);

    // Settles up to `steps` waypoints, and returns how many it settled.
    int grow(const WaypointGraph& graph, int steps);
    bool is_complete() const { return frontier_.empty(); }

    // Infinite if there is no path.
    double length_to(int waypoint) const { return lengths_[waypoint]; }
    // The next waypoint towards the root. The root is its own parent.
    int parent(int waypoint) const { return parents_[waypoint]; }
    // The reachable waypoints, nearest first.
    std::span<const std::uint8_t> reached() const { return reached_; }
    // Appends the places from a waypoint to the root.
    void trace(const WaypointGraph& graph, int waypoint, std::vector<Vec2>& places) const;

    bool operator==(const RouteTree&) const = default;

private:
    std::vector<float> lengths_;
    std::vector<std::uint8_t> parents_;
    std::vector<std::uint8_t> reached_;
    std::vector<std::pair<float, int>> frontier_;
};

// A room's searches share one budget of steps for each tick. Finished trees are cached until the map changes.
class RouteSearch {
public:
    static constexpr int steps_per_tick = 192;
    static constexpr int steps_per_turn = 24;

    // The tree rooted at a waypoint, or null until work() has finished it.
    const RouteTree* from(const WaypointGraph& graph, int root);
    // Call once a tick. Returns the number of steps taken.
    int work(const WaypointGraph& graph);

    bool operator==(const RouteSearch&) const = default;

private:
    std::vector<std::optional<RouteTree>> trees_;
    std::deque<int> waiting_;
};

}  // namespace periapsis::wave_defence
