#include "server/games/wave_defence/situation.h"

namespace periapsis::wave_defence {
namespace {

constexpr double support_radius = 600;
// Less than the way from one waypoint of a maze to the next.
constexpr double claim_radius = 200;

}  // namespace

Route Situation::route_to(Vec2 goal) const {
    goal = map.nearest_free_spot(goal, self.radius);
    if (self.flies() || map.has_clear_path(self.position, goal, self.radius)) return Route({goal});
    const int last = graph.nearest(map, goal);
    if (std::isinf(from_self.length_to(last))) return {};
    std::vector<Vec2> places{goal};
    from_self.trace(graph, last, places);
    std::ranges::reverse(places);
    Route route(std::move(places));
    route.advance(map, self.position, self.radius);
    return route;
}

Facts Situation::facts_of(const Route& route) const {
    const Vec2 goal = route.goal();
    const auto is_near = [goal](const Ally& ally) { return distance(ally.position, goal) < support_radius; };
    return {.travel = route.length_from(self.position),
            .gap = distance(goal, believed),
            .is_hidden = !map.has_line_of_sight(believed, goal),
            .support = static_cast<int>(std::ranges::count_if(allies, is_near))};
}

int Situation::claims_on(Vec2 goal, Manoeuvre doing) const {
    return static_cast<int>(std::ranges::count_if(allies, [&](const Ally& ally) {
        return ally.doing == doing && distance(ally.goal, goal) < claim_radius;
    }));
}

}  // namespace periapsis::wave_defence
