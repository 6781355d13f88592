#include "server/games/wave_defence/places.h"

#include <limits>

namespace periapsis::wave_defence {
namespace {

constexpr double unfit = -std::numeric_limits<double>::infinity();
// The direction of an approach is measured `standoff` from the quarry. A flank stays flank_clearance away
// from it.
constexpr double standoff = 220;
constexpr double flank_clearance = 160;
// The cosine of the least angle between a flank and the straight way in.
constexpr double flank_alignment = 0.3;
constexpr double longest_detour = 1500;
constexpr double ambush_reach = 800;
constexpr double refuge_reach = 900;

// The `count` waypoints within `reach` of the tree's root that merit(waypoint, place) rates highest.
template <typename Merit>
std::vector<Vec2> best_places(const Situation& situation, const RouteTree& tree, double reach,
                              std::size_t count, Merit merit) {
    std::vector<std::pair<double, int>> rated;
    for (const int waypoint : tree.reached()) {
        if (tree.length_to(waypoint) > reach) break;
        const double value = merit(waypoint, situation.graph.place(waypoint));
        if (value != unfit) rated.emplace_back(-value, waypoint);
    }
    count = std::min(count, rated.size());
    std::ranges::partial_sort(rated, rated.begin() + static_cast<std::ptrdiff_t>(count));
    std::vector<Vec2> places;
    for (std::size_t index = 0; index < count; ++index)
        places.push_back(situation.graph.place(rated[index].second));
    return places;
}

double travel_to(const Situation& situation, int waypoint) {
    return situation.self.flies() ? distance(situation.self.position, situation.graph.place(waypoint))
                                  : situation.from_self.length_to(waypoint);
}

// From -1 to 1: how well a place lies along the way that the quarry was going.
double lies_ahead(const Situation& situation, Vec2 place) {
    const Contact& quarry = *situation.mind.plan_inputs.quarry;
    return dot(unit(quarry.velocity), unit(place - quarry.position));
}

// For each waypoint, where its route to the quarry last stays `standoff` away from it, or `nobody`.
std::vector<int> approach_waypoints(const Situation& situation) {
    std::vector<int> entries(situation.graph.count(), nobody);
    for (const int waypoint : situation.from_believed.reached()) {
        entries[waypoint] = entries[situation.from_believed.parent(waypoint)];
        if (entries[waypoint] == nobody &&
            distance(situation.graph.place(waypoint), situation.believed) >= standoff) {
            entries[waypoint] = waypoint;
        }
    }
    return entries;
}

// The waypoints that the robot's shortest ways reach without passing the quarry.
WaypointSet reachable_avoiding_quarry(const Situation& situation) {
    WaypointSet avoids_quarry;
    for (const int waypoint : situation.from_self.reached()) {
        const int parent = situation.from_self.parent(waypoint);
        const Vec2 from = situation.graph.place(parent);
        avoids_quarry[waypoint] =
            (parent == waypoint || avoids_quarry[parent]) &&
            !first_touch(from - situation.believed, situation.graph.place(waypoint) - from, flank_clearance);
    }
    return avoids_quarry;
}

}  // namespace

// Each route is the robot's shortest path to some waypoint, and then that waypoint's shortest path to the
// quarry.
std::vector<Route> flanking_routes(const Situation& situation) {
    const WaypointGraph& graph = situation.graph;
    const std::vector<int> entries = approach_waypoints(situation);
    const int start = situation.from_self.reached().front();
    if (entries[start] == nobody) return {};
    const Vec2 front = unit(graph.place(entries[start]) - situation.believed);
    const WaypointSet avoids_quarry = reachable_avoiding_quarry(situation);

    std::array<std::pair<double, int>, 2> shortest;
    shortest.fill({situation.from_believed.length_to(start) + longest_detour, nobody});
    for (const int via : situation.from_self.reached()) {
        if (!avoids_quarry[via] || entries[via] == nobody) continue;
        const Vec2 side = unit(graph.place(entries[via]) - situation.believed);
        if (dot(side, front) > flank_alignment) continue;
        auto& best = shortest[dot(side, perpendicular(front)) > 0 ? 1 : 0];
        best = std::min(best,
                        {situation.from_self.length_to(via) + situation.from_believed.length_to(via), via});
    }

    std::vector<Route> routes;
    for (const auto& [total, via] : shortest) {
        if (via == nobody) continue;
        std::vector<Vec2> places;
        situation.from_self.trace(graph, via, places);
        std::ranges::reverse(places);
        for (int waypoint = via; waypoint != entries[via];) {
            waypoint = situation.from_believed.parent(waypoint);
            places.push_back(graph.place(waypoint));
        }
        routes.emplace_back(std::move(places))
            .advance(situation.map, situation.self.position, situation.self.radius);
    }
    return routes;
}

std::vector<Vec2> hiding_places(const Situation& situation, std::size_t count) {
    const WaypointSet avoids_quarry = reachable_avoiding_quarry(situation);
    return best_places(
        situation, situation.from_believed, ambush_reach, count, [&](int waypoint, Vec2 place) {
            if (!avoids_quarry[waypoint] || situation.map.has_line_of_sight(situation.believed, place))
                return unfit;
            return 400 * lies_ahead(situation, place) - travel_to(situation, waypoint) -
                   500 * situation.claims_on(place, Manoeuvre::ambush);
        });
}

std::vector<Vec2> refuges(const Situation& situation, std::size_t count) {
    const WaypointSet avoids_quarry = reachable_avoiding_quarry(situation);
    const double gap_now = distance(situation.self.position, situation.believed);
    return best_places(situation, situation.from_self, refuge_reach, count, [&](int waypoint, Vec2 place) {
        const double gap = distance(place, situation.believed);
        // With the quarry on top of it, every way out passes the quarry.
        if (gap < gap_now + tile_units || (!avoids_quarry[waypoint] && gap_now > standoff)) return unfit;
        return gap + (situation.map.has_line_of_sight(situation.believed, place) ? 0 : 400) -
               0.5 * travel_to(situation, waypoint);
    });
}

std::vector<Vec2> branches_to_search(const Situation& situation, std::size_t count) {
    // Waypoints beyond search_reach rank last, so that a robot that has searched everywhere near goes further
    // afield.
    const RouteTree& tree = situation.from_believed;
    const double reach = situation.dials.search_reach;
    return best_places(situation, tree, 2 * reach, count, [&](int waypoint, Vec2 place) {
        if (situation.mind.checked[waypoint]) return unfit;
        return 250 * lies_ahead(situation, place) - 0.5 * tree.length_to(waypoint) -
               0.5 * travel_to(situation, waypoint) - (tree.length_to(waypoint) > reach ? 5000 : 0) -
               700 * situation.claims_on(place, Manoeuvre::search_branch);
    });
}

std::vector<Vec2> exits(const Situation& situation) {
    const std::vector<int> entries = approach_waypoints(situation);
    constexpr std::size_t most = 6;
    return best_places(situation, situation.from_believed, ambush_reach, most, [&](int waypoint, Vec2 place) {
        return entries[waypoint] == waypoint ? lies_ahead(situation, place) : unfit;
    });
}

std::vector<Vec2> patrol_places(const Situation& situation, std::size_t count) {
    Random random(situation.patrol_seed);
    const Mind& mind = situation.mind;
    return best_places(situation, situation.from_self, -unfit, count, [&](int waypoint, Vec2 place) {
        const double travel = travel_to(situation, waypoint);
        if (distance(place, situation.self.position) < standoff) return unfit;
        const double merit = random.between(0, 900) - 0.4 * travel;
        if (!situation.sweeps)
            return merit - 3 * std::max(0.0, distance(place, mind.post) - situation.dials.patrol_reach);
        return merit - (mind.checked[waypoint] ? 3000 : 0) -
               600 * situation.claims_on(place, Manoeuvre::patrol);
    });
}

std::optional<Vec2> crossing(const Situation& situation, double spare_s) {
    constexpr double step_s = 0.25;
    for (int step = 0; spare_s + step * step_s <= situation.dials.track_s; ++step) {
        const Vec2 place = along_track(*situation.mind.plan_inputs.quarry, situation.map, situation.dials,
                                       situation.now, spare_s + step * step_s);
        if (distance(place, situation.self.position) <= situation.self.speed * step * step_s + tile_units / 2)
            return place;
    }
    return std::nullopt;
}

}  // namespace periapsis::wave_defence
