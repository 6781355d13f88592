// The path length from every tile to the nearest drone, which robots follow round the walls.
#pragma once

#include <deque>
#include <span>

#include "server/games/wave_defence/map.h"

namespace periapsis::wave_defence {

class FlowField {
public:
    // Paths use only tiles with at least this clearance.
    explicit FlowField(int clearance) : clearance_(clearance) {}

    // Restarts Dijkstra's search from these tiles. A straight step costs 1 and a diagonal one √2, and none
    // cuts a corner. The search is lazy, since most robots see their target and never query it.
    void rebuild(const Map& map, std::span<const int> sources);

    // The path length in tiles; infinite if there is no path.
    float distance(int tile);
    // Towards the neighbouring tile that is nearest to a source; zero in a source.
    Vec2 direction(Vec2 position);

    bool operator==(const FlowField&) const = default;

private:
    using Queue = std::deque<std::pair<float, int>>;

    int clearance_;
    const Map* map_ = nullptr;
    std::vector<int> sources_;
    std::vector<float> distances_;
    // With only two costs, a plain queue for each stays sorted, so there is no need for a heap.
    Queue straight_;
    Queue diagonal_;
};

}  // namespace periapsis::wave_defence
