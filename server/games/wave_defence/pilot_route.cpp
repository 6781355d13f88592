#include "server/games/wave_defence/pilot.h"

#include <limits>

#include "server/games/wave_defence/drones.h"

namespace periapsis::wave_defence {

void plan_route(const Run& run, Seat& seat) {
    Pilot& pilot = seat.pilot;
    const std::vector<Beacon>& beacons = run.mission.beacons;
    const WaypointGraph& graph = *run.graph;
    const Vec2 position = seat.drone.position;
    const bool is_committed = pilot.beacon != nobody && !beacons[pilot.beacon].is_blue;
    if (is_committed && run.map->has_line_of_sight(position, pilot.route.next())) return;

    const RouteTree tree = RouteTree::whole(graph, graph.nearest(*run.map, position));
    double least = std::numeric_limits<double>::infinity();
    for (int index = 0; index < beacon_count && !is_committed; ++index) {
        const double travel = tree.length_to(graph.nearest(*run.map, beacons[index].position));
        if (beacons[index].is_blue || travel >= least) continue;
        least = travel;
        pilot.beacon = index;
    }
    std::vector<Vec2> places;
    tree.trace(graph, graph.nearest(*run.map, beacons[pilot.beacon].position), places);
    std::ranges::reverse(places);
    pilot.route = Route(std::move(places));
}

Vec2 route_move(const Seat& seat) {
    // Well inside the smallest ring that a beacon can have.
    constexpr double near_enough = 24;
    const Route& route = seat.pilot.route;
    if (route.is_empty() || distance(seat.drone.position, route.goal()) < near_enough) return {};
    return unit(route.next() - seat.drone.position);
}

bool has_clear_run(const Run& run, const Seat& seat) {
    const Dials& dials = *run.dials;
    if (run.tick < seat.drone.boost_ready_at) return false;
    const Vec2 position = seat.drone.position;
    const double needed = top_speed(run, seat) * (1 + dials.boost) * dials.boost_s + tile_units;
    for (const Vec2 place : seat.pilot.route.ahead()) {
        if (distance(position, place) >= needed)
            return run.map->has_clear_path(position, place, dials.drone_radius);
    }
    return false;
}

}  // namespace periapsis::wave_defence
