// The length of the way from every tile to the nearest drone, which robots follow round the walls.
#pragma once

#include <span>

#include "server/games/wave_defence/map.h"

namespace periapsis::wave_defence {

class FlowField {
public:
    // It keeps to tiles with at least this clearance.
    explicit FlowField(int clearance) : clearance_(clearance) {}

    // Dijkstra's search from these tiles. A straight step costs 1 and a diagonal one √2, and none cuts a
    // corner.
    void rebuild(const Map& map, std::span<const int> sources);

    // In tiles; infinite where there is no way.
    float distance(int tile) const { return distances_[tile]; }
    // Towards the neighbouring tile that is nearest to a source; zero in a source.
    Vec2 direction(const Map& map, Vec2 position) const;

    bool operator==(const FlowField&) const = default;

private:
    int clearance_;
    const Map* map_ = nullptr;
    std::vector<int> sources_;
    std::vector<float> distances_;
};

}  // namespace periapsis::wave_defence
