#include "server/games/wave_defence/flow_field.h"

#include <limits>

namespace periapsis::wave_defence {
namespace {

// Calls visit(neighbour, is_diagonal) for each step that can be taken from a free tile.
template <typename Visit>
void for_each_step(const Map& map, int clearance, int tile, Visit visit) {
    const auto is_open = [&](int other) { return map.clearance(other) >= clearance; };
    const int down = map.stride();
    for (const int step : {-1, 1, -down, down}) {
        if (is_open(tile + step)) visit(tile + step, false);
    }
    for (const int across : {-1, 1}) {
        for (const int along : {-down, down}) {
            if (is_open(tile + across) && is_open(tile + along) && is_open(tile + across + along)) {
                visit(tile + across + along, true);
            }
        }
    }
}

}  // namespace

void FlowField::rebuild(const Map& map, std::span<const int> sources) {
    if (map_ == &map && std::ranges::equal(sources, sources_)) return;
    map_ = &map;
    sources_.assign(sources.begin(), sources.end());
    distances_.assign(map.tile_count(), std::numeric_limits<float>::infinity());
    straight_.clear();
    diagonal_.clear();
    for (const int tile : sources) straight_.emplace_back(distances_[tile] = 0, tile);
}

float FlowField::distance(int tile) {
    while (map_->clearance(tile) >= clearance_ && !(straight_.empty() && diagonal_.empty())) {
        const bool takes_straight =
            diagonal_.empty() || (!straight_.empty() && straight_.front().first <= diagonal_.front().first);
        Queue& queue = takes_straight ? straight_ : diagonal_;
        const std::pair<float, int> reached = queue.front();
        // No step costs less than 1, so nothing still in the queues can shorten this tile's path.
        if (reached.first + 1 >= distances_[tile]) break;
        queue.pop_front();
        if (reached.first > distances_[reached.second]) continue;
        for_each_step(*map_, clearance_, reached.second, [&](int neighbour, bool is_diagonal) {
            const float length = reached.first + (is_diagonal ? std::numbers::sqrt2_v<float> : 1);
            if (length >= distances_[neighbour]) return;
            distances_[neighbour] = length;
            (is_diagonal ? diagonal_ : straight_).emplace_back(length, neighbour);
        });
    }
    return distances_[tile];
}

Vec2 FlowField::direction(Vec2 position) {
    const int tile = map_->tile_at(position);
    int best = tile;
    float shortest = distance(tile);
    for_each_step(*map_, clearance_, tile, [&](int neighbour, bool /*is_diagonal*/) {
        if (const float length = distance(neighbour); length < shortest) {
            best = neighbour;
            shortest = length;
        }
    });
    return best == tile ? Vec2(0) : unit(map_->centre_of(best) - position);
}

}  // namespace periapsis::wave_defence
