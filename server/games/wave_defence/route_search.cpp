#include "server/games/wave_defence/route_search.h"

#include <functional>
#include <limits>

namespace periapsis::wave_defence {

RouteTree::RouteTree(const WaypointGraph& graph, int root)
    : lengths_(graph.count(), std::numeric_limits<float>::infinity()),
      parents_(graph.count(), static_cast<std::uint8_t>(root)),
      frontier_{{0.0F, root}} {
    lengths_[root] = 0;
}

RouteTree RouteTree::whole(const WaypointGraph& graph, int root) {
    RouteTree tree(graph, root);
    tree.grow(graph, std::numeric_limits<int>::max());
    return tree;
}

int RouteTree::grow(const WaypointGraph& graph, int steps) {
    int taken = 0;
    while (taken < steps && !frontier_.empty()) {
        std::ranges::pop_heap(frontier_, std::greater());
        const auto [so_far, waypoint] = frontier_.back();
        frontier_.pop_back();
        if (so_far > lengths_[waypoint]) continue;
        ++taken;
        reached_.push_back(static_cast<std::uint8_t>(waypoint));
        for (const WaypointGraph::Edge& way : graph.edges_from(waypoint)) {
            if (so_far + way.length >= lengths_[way.to]) continue;
            lengths_[way.to] = so_far + way.length;
            parents_[way.to] = static_cast<std::uint8_t>(waypoint);
            frontier_.emplace_back(lengths_[way.to], way.to);
            std::ranges::push_heap(frontier_, std::greater());
        }
    }
    return taken;
}

void RouteTree::trace(const WaypointGraph& graph, int waypoint, std::vector<Vec2>& places) const {
    for (; parent(waypoint) != waypoint; waypoint = parent(waypoint)) places.push_back(graph.place(waypoint));
    places.push_back(graph.place(waypoint));
}

const RouteTree* RouteSearch::from(const WaypointGraph& graph, int root) {
    trees_.resize(graph.count());
    std::optional<RouteTree>& tree = trees_[root];
    if (!tree) {
        tree.emplace(graph, root);
        waiting_.push_back(root);
    }
    return tree->is_complete() ? &*tree : nullptr;
}

int RouteSearch::work(const WaypointGraph& graph) {
    int taken = 0;
    while (taken < steps_per_tick && !waiting_.empty()) {
        const int root = waiting_.front();
        waiting_.pop_front();
        taken += trees_[root]->grow(graph, std::min(steps_per_turn, steps_per_tick - taken));
        if (!trees_[root]->is_complete()) waiting_.push_back(root);
    }
    return taken;
}

}  // namespace periapsis::wave_defence
