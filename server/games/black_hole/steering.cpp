#include "server/games/black_hole/steering.h"

#include "server/games/black_hole/flight.h"

namespace periapsis::black_hole {
namespace {

// A bot aims to close a gap in velocity within this time.
constexpr double response_s = 0.15;
// The escape check assumes only this share of the thrust, to allow for the hole's growth and a tick's delay.
constexpr double trusted_thrust = 0.8;

double nav_radius(const Arena& arena, const Seat& seat) {
    return arena.hole_radius + arena.dials->bots.nav_margin[seat.pilot.level];
}

Vec2 thrust_for(const Arena& arena, const Ship& ship, Vec2 wanted_velocity) {
    const Vec2 acceleration =
        (wanted_velocity - ship.velocity) / response_s - gravity_at(arena, ship.position);
    return at_most(acceleration / arena.dials->thrust, 1);
}

// Follows the tangent to a circle that lies in the way, on the side of the goal.
Vec2 steer_around(Vec2 from_centre, Vec2 way, double radius) {
    if (dot(way, from_centre) >= 0 || !first_touch(from_centre, way, radius)) return way;
    const Vec2 outward = unit(from_centre);
    const double side = std::copysign(1.0, dot(perpendicular(outward), way));
    const double sine = std::min(1.0, radius / length(from_centre));
    return (perpendicular(outward) * side * sine - outward * std::sqrt(1 - sine * sine)) * length(way);
}

// Once the hole has grown to the long walls, there is no way past it.
bool is_pinched(const Arena& arena, double radius) {
    const Vec2 bounds = ship_bounds(*arena.dials);
    return radius > std::min(bounds.x, bounds.y);
}

// Uses enough thrust to resist gravity, and the rest to slide towards a corner, where there is room.
Vec2 make_for_corner(const Arena& arena, const Ship& ship, double falling) {
    const Vec2 outward = unit(ship.position);
    const Vec2 corner = ship_bounds(*arena.dials) * glm::sign(ship.position + ship.velocity * approach_s);
    const double side = std::copysign(1.0, dot(perpendicular(outward), corner));
    const double needed = length(gravity_at(arena, ship.position)) + falling / response_s;
    const double lift = std::clamp(needed / arena.dials->thrust + 0.1, 0.7, 0.97);
    return outward * lift + perpendicular(outward) * side * std::sqrt(1 - lift * lift);
}

}  // namespace

Vec2 steer_to(const Arena& arena, const Seat& seat, Vec2 goal, Vec2 foe) {
    const Ship& ship = seat.ship;
    const Vec2 bounds = ship_bounds(*arena.dials);
    const double clearance = nav_radius(arena, seat);
    if (length(goal) < clearance) goal = unit(goal) * clearance;
    goal = glm::clamp(goal, -bounds, bounds);
    if (is_pinched(arena, capture_radius(arena) + arena.dials->ship_radius)) {
        const int axis = bounds.x > bounds.y ? 0 : 1;
        goal[axis] = std::copysign(goal[axis], ship.position[axis]);
    }

    Vec2 way = goal - ship.position;
    // Avoids ramming a foe from the hole's side, which would bounce the bot towards the hole.
    if (length(ship.position) < length(foe))
        way = steer_around(ship.position - foe, way, 3 * arena.dials->ship_radius);
    way = steer_around(ship.position, way, clearance);
    return thrust_for(arena, ship, at_most(way / approach_s, arena.dials->bot_cruise_speed));
}

Vec2 steer_orbit(const Arena& arena, const Seat& seat) {
    const Ship& ship = seat.ship;
    const Vec2 outward = unit(ship.position);
    const double radius = nav_radius(arena, seat) + ship.bot.standoff;
    const double speed = arena.dials->bot_orbit_speed;
    const double climb = std::clamp((radius - length(ship.position)) / approach_s, -speed, speed);
    return thrust_for(arena, ship, perpendicular(outward) * ship.bot.spin * speed + outward * climb);
}

Vec2 wall_push(const Arena& arena, Vec2 position) {
    const Dials& dials = *arena.dials;
    const Vec2 gaps = Vec2(dials.width, dials.height) / 2.0 - glm::abs(position);
    return -glm::sign(position) * glm::max(1.0 - gaps / dials.bot_wall_margin, 0.0);
}

std::optional<Vec2> escape_thrust(const Arena& arena, const Seat& seat) {
    const Dials& dials = *arena.dials;
    const Ship& ship = seat.ship;
    const double radius = length(ship.position);
    const double limit = arena.hole_radius + dials.bots.panic_margin[seat.pilot.level];
    const Vec2 outward = unit(ship.position);
    const double falling = std::max(0.0, -dot(ship.velocity, outward));
    const double sideways = dot(ship.velocity, perpendicular(outward));

    const bool has_no_room = is_pinched(arena, limit + dials.ship_radius);
    if (radius > limit) {
        // An energy balance: the ship is safe if its thrust and orbital motion can stop its fall before the
        // limit.
        const double capture = capture_radius(arena);
        const double gained = dials.hole_strength * capture * capture * (1 / limit - 1 / radius);
        const double braked = trusted_thrust * dials.thrust * (radius - limit);
        const double swung =
            has_no_room ? 0 : sideways * sideways / 2 * (radius * radius / (limit * limit) - 1);
        if (falling * falling / 2 + gained < braked + trusted_thrust * swung) return std::nullopt;
    }
    return has_no_room ? make_for_corner(arena, ship, falling) : outward;
}

}  // namespace periapsis::black_hole
