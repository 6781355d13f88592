// The shortest ways through the corridors, found a few steps at a time.
#pragma once

#include <deque>

#include "server/games/wave_defence/corridors.h"

namespace periapsis::wave_defence {

// Dijkstra's search from one waypoint to all the others.
class RouteTree {
public:
    RouteTree(const Corridors& corridors, int root);
    static RouteTree whole(const Corridors& corridors, int root);

    // Each step settles a waypoint. Gives the steps that it took.
    int grow(const Corridors& corridors, int steps);
    bool is_refilled() const { return frontier_.empty(); }

    // Infinite where there is no way.
    double length_to(int waypoint) const { return lengths_[waypoint]; }
    // The next towards the root, which is its own.
    int parent(int waypoint) const { return parents_[waypoint]; }
    // Those that can be reached, nearest first.
    std::span<const std::uint8_t> reached() const { return reached_; }
    // Appends the places from a waypoint to the root.
    void trace(const Corridors& corridors, int waypoint, std::vector<Vec2>& places) const;

    bool operator==(const RouteTree&) const = default;

private:
    std::vector<float> lengths_;
    std::vector<std::uint8_t> parents_;
    std::vector<std::uint8_t> reached_;
    std::vector<std::pair<float, int>> frontier_;
};

// A room's searches share one budget, and what they find is kept for as long as the map stands.
class RouteSearch {
public:
    static constexpr int steps_per_tick = 192;
    static constexpr int steps_per_turn = 24;

    // Null until work() has finished it.
    const RouteTree* from(const Corridors& corridors, int root);
    // Once a tick. Gives the steps that it took.
    int work(const Corridors& corridors);

    bool operator==(const RouteSearch&) const = default;

private:
    std::vector<std::optional<RouteTree>> trees_;
    std::deque<int> waiting_;
};

}  // namespace periapsis::wave_defence
