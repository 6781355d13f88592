#include "server/games/wave_defence/route_search.h"

#include <functional>
#include <limits>

namespace periapsis::wave_defence {

RouteTree::RouteTree(const Corridors& corridors, int root)
    : lengths_(corridors.count(), std::numeric_limits<float>::infinity()),
      parents_(corridors.count(), static_cast<std::uint8_t>(root)),
      frontier_{{0.0F, root}} {
    lengths_[root] = 0;
}

RouteTree RouteTree::whole(const Corridors& corridors, int root) {
    RouteTree tree(corridors, root);
    tree.grow(corridors, std::numeric_limits<int>::max());
    return tree;
}

int RouteTree::grow(const Corridors& corridors, int steps) {
    int taken = 0;
    while (taken < steps && !frontier_.empty()) {
        std::ranges::pop_heap(frontier_, std::greater());
        const auto [so_far, waypoint] = frontier_.back();
        frontier_.pop_back();
        if (so_far > lengths_[waypoint]) continue;
        ++taken;
        reached_.push_back(static_cast<std::uint8_t>(waypoint));
        for (const Corridors::Way& way : corridors.ways_from(waypoint)) {
            if (so_far + way.length >= lengths_[way.to]) continue;
            lengths_[way.to] = so_far + way.length;
            parents_[way.to] = static_cast<std::uint8_t>(waypoint);
            frontier_.emplace_back(lengths_[way.to], way.to);
            std::ranges::push_heap(frontier_, std::greater());
        }
    }
    return taken;
}

void RouteTree::trace(const Corridors& corridors, int waypoint, std::vector<Vec2>& places) const {
    for (; parent(waypoint) != waypoint; waypoint = parent(waypoint))
        places.push_back(corridors.place(waypoint));
    places.push_back(corridors.place(waypoint));
}

const RouteTree* RouteSearch::from(const Corridors& corridors, int root) {
    trees_.resize(corridors.count());
    std::optional<RouteTree>& tree = trees_[root];
    if (!tree) {
        tree.emplace(corridors, root);
        waiting_.push_back(root);
    }
    return tree->is_refilled() ? &*tree : nullptr;
}

int RouteSearch::work(const Corridors& corridors) {
    int taken = 0;
    while (taken < steps_per_tick && !waiting_.empty()) {
        const int root = waiting_.front();
        waiting_.pop_front();
        taken += trees_[root]->grow(corridors, std::min(steps_per_turn, steps_per_tick - taken));
        if (!trees_[root]->is_refilled()) waiting_.push_back(root);
    }
    return taken;
}

}  // namespace periapsis::wave_defence
