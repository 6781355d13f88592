#include "server/games/wave_defence/flow_field.h"

#include <array>
#include <limits>

namespace periapsis::wave_defence {
namespace {

// Calls visit(neighbour, is_diagonal) for each step that can be taken from a free tile.
template <typename Visit>
void each_step(const Map& map, int clearance, int tile, Visit visit) {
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

struct Queue {
    bool is_empty() const { return next == entries.size(); }

    std::vector<std::pair<float, int>> entries;
    std::size_t next = 0;
};

}  // namespace

void FlowField::rebuild(const Map& map, std::span<const int> sources) {
    if (map_ == &map && std::ranges::equal(sources, sources_)) return;
    map_ = &map;
    sources_.assign(sources.begin(), sources.end());
    distances_.assign(map.tile_count(), std::numeric_limits<float>::infinity());

    // With only two costs, a plain queue for each stays sorted, so there is no need for a heap.
    thread_local std::array<Queue, 2> scratch;
    Queue& straight = scratch[0];
    Queue& diagonal = scratch[1];
    for (Queue& queue : scratch) {
        queue.entries.clear();
        queue.next = 0;
    }
    for (const int tile : sources) straight.entries.emplace_back(distances_[tile] = 0, tile);
    while (!straight.is_empty() || !diagonal.is_empty()) {
        const bool takes_straight =
            diagonal.is_empty() || (!straight.is_empty() && straight.entries[straight.next].first <=
                                                                diagonal.entries[diagonal.next].first);
        Queue& queue = takes_straight ? straight : diagonal;
        const std::pair<float, int> reached = queue.entries[queue.next++];
        if (reached.first > distances_[reached.second]) continue;
        each_step(map, clearance_, reached.second, [&](int neighbour, bool is_diagonal) {
            const float distance = reached.first + (is_diagonal ? std::numbers::sqrt2_v<float> : 1);
            if (distance >= distances_[neighbour]) return;
            distances_[neighbour] = distance;
            (is_diagonal ? diagonal : straight).entries.emplace_back(distance, neighbour);
        });
    }
}

Vec2 FlowField::direction(const Map& map, Vec2 position) const {
    const int tile = map.tile_at(position);
    int best = tile;
    each_step(map, clearance_, tile, [&](int neighbour, bool /*is_diagonal*/) {
        if (distances_[neighbour] < distances_[best]) best = neighbour;
    });
    return best == tile ? Vec2(0) : unit(map.centre_of(best) - position);
}

}  // namespace periapsis::wave_defence
