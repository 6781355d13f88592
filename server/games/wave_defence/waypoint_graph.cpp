#include "server/games/wave_defence/waypoint_graph.h"

#include <cassert>
#include <limits>

namespace periapsis::wave_defence {
namespace {

constexpr double lattice_units = lattice_tiles * tile_units;
// The longest edges: just over the lattice's diagonal, and from a corner, more than an arena's longest wall.
constexpr double longest_edge = 1.45 * lattice_units;
constexpr double longest_edge_from_corner = 650;
constexpr double corner_offset = max_body_radius + 2;
// A corner needs no waypoint of its own if there is one up to this much further out.
constexpr double corner_slack = 70;

}  // namespace

WaypointGraph::WaypointGraph(const Map& map) {
    const auto add = [&](Vec2 place) {
        if (map.fits_at(place, max_body_radius)) places_.push_back(place);
    };
    const Vec2 points = glm::round(map.size() / lattice_units);
    for (int row = 0; row < points.y; ++row) {
        for (int column = 0; column < points.x; ++column)
            add(map.size() / 2.0 + (Vec2(column, row) - (points - 1.0) / 2.0) * lattice_units);
    }
    const int first_corner = count();
    for (const Wall& wall : map.walls()) {
        for (const Vec2 way : {Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)}) {
            const Vec2 corner = glm::mix(wall.low(), wall.high(), (way + 1.0) / 2.0) + way * corner_offset;
            const auto serves = [&](Vec2 other) {
                const Vec2 out = (other - corner) * way;
                return std::min(out.x, out.y) >= 0 && std::max(out.x, out.y) <= corner_slack;
            };
            if (std::ranges::none_of(places_, serves)) add(corner);
        }
    }
    assert(places_.size() <= max_waypoints);

    edges_.resize(places_.size());
    for (int from = 0; from < count(); ++from) {
        for (int to = 0; to < from; ++to) {
            const auto gap = static_cast<float>(distance(places_[from], places_[to]));
            if (gap > (from < first_corner ? longest_edge : longest_edge_from_corner) ||
                !map.has_clear_path(places_[from], places_[to], max_body_radius))
                continue;
            edges_[from].push_back({to, gap});
            edges_[to].push_back({from, gap});
        }
    }
}

int WaypointGraph::nearest(const Map& map, Vec2 position) const {
    // A visible waypoint beats any hidden one. Distant ones count as hidden, which saves the ray cast.
    constexpr double hidden = 1e9;
    int best = 0;
    double least = std::numeric_limits<double>::infinity();
    for (int waypoint = 0; waypoint < count(); ++waypoint) {
        const Vec2 gap = places_[waypoint] - position;
        double cost = dot(gap, gap);
        if (cost >= least) continue;
        if (cost > longest_edge * longest_edge || !map.has_line_of_sight(position, places_[waypoint]))
            cost += hidden;
        if (cost >= least) continue;
        least = cost;
        best = waypoint;
    }
    return best;
}

}  // namespace periapsis::wave_defence
