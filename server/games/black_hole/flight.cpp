#include "server/games/black_hole/flight.h"

namespace periapsis::black_hole {
namespace {

// Slower bounces raise no event, so that a ship pressed against a wall makes no sparks.
constexpr double min_noticed_bounce_speed = 200;
constexpr double drift_damping = 0.92;

void turn(const Dials& dials, Ship& ship, const ShipControls& controls) {
    double goal = ship.facing;
    if (controls.aim) {
        goal = *controls.aim;
    } else if (ship.thrusting) {
        goal = angle_of(controls.input.move);
    } else if (length(ship.velocity) > dials.coast_face_speed) {
        goal = angle_of(ship.velocity);
    }
    ship.facing = turn_towards(ship.facing, goal, dials.turn_rate * tick_s);
}

void stay_inside(Arena& arena, int seat) {
    Ship& ship = arena.seats[seat].ship;
    const Vec2 bounds = ship_bounds(*arena.dials);
    for (int axis = 0; axis < 2; ++axis) {
        if (std::abs(ship.position[axis]) <= bounds[axis]) continue;
        const double side = std::copysign(1.0, ship.position[axis]);
        ship.position[axis] = side * bounds[axis];
        const double speed_into_wall = side * ship.velocity[axis];
        if (speed_into_wall > 0) ship.velocity[axis] *= -arena.dials->wall_bounce;
        if (speed_into_wall > min_noticed_bounce_speed)
            emit_event(arena, EventKind::bounce, ship.position, seat);
    }
}

void move(Arena& arena, int seat) {
    Ship& ship = arena.seats[seat].ship;
    ship.previous = ship.position;
    ship.position += ship.velocity * tick_s;
    stay_inside(arena, seat);
}

}  // namespace

double capture_radius(const Arena& arena) {
    return arena.hole_radius + arena.dials->capture_gap;
}

double horizon_radius(const Arena& arena) {
    return arena.hole_radius + arena.dials->ship_radius * arena.dials->horizon_overlap;
}

Vec2 gravity_at(const Arena& arena, Vec2 position) {
    const Dials& dials = *arena.dials;
    const double closeness = capture_radius(arena) / std::max(length(position), dials.gravity_min_distance);
    return -unit(position) * std::min(dials.gravity_cap, dials.hole_strength * closeness * closeness);
}

Vec2 ship_bounds(const Dials& dials) {
    return Vec2(dials.width, dials.height) / 2.0 - dials.ship_radius;
}

void kick(const Arena& arena, Ship& ship, Vec2 change, int by) {
    ship.velocity += change;
    ship.touched_at = arena.tick;
    ship.touched_by = by;
}

void fly_ships(Arena& arena, const ControlsBySeat& controls) {
    const Dials& dials = *arena.dials;
    for (int seat = 0; seat < seat_count; ++seat) {
        Ship& ship = arena.seats[seat].ship;
        if (!ship.alive) continue;
        const Vec2 push = at_most(controls[seat].input.move, 1);
        ship.thrusting = push != Vec2(0);
        turn(dials, ship, controls[seat]);
        ship.velocity += (push * dials.thrust + gravity_at(arena, ship.position)) * tick_s;
        ship.velocity = at_most(ship.velocity * dials.damping, dials.max_speed);
        move(arena, seat);
    }
}

void collide_ships(Arena& arena) {
    const Dials& dials = *arena.dials;
    // Every pair uses the positions and velocities from before any collision, so that a pile-up favours no
    // seat.
    std::array<Vec2, seat_count> positions{};
    std::array<Vec2, seat_count> velocities{};
    for (int seat = 0; seat < seat_count; ++seat) {
        positions[seat] = arena.seats[seat].ship.position;
        velocities[seat] = arena.seats[seat].ship.velocity;
    }

    for (int first = 0; first < seat_count; ++first) {
        for (int second = first + 1; second < seat_count; ++second) {
            Ship& a = arena.seats[first].ship;
            Ship& b = arena.seats[second].ship;
            if (!a.alive || !b.alive) continue;
            const Vec2 between = positions[second] - positions[first];
            const double overlap = 2 * dials.ship_radius - length(between);
            if (overlap <= 0) continue;

            const Vec2 normal = between == Vec2(0) ? heading(a.facing) : unit(between);
            a.position -= normal * (overlap / 2);
            b.position += normal * (overlap / 2);
            const double closing = std::max(0.0, dot(velocities[first] - velocities[second], normal));
            const double impulse = closing * (1 + dials.collision_bounce) / 2 * dials.collision_strength;
            kick(arena, a, -normal * impulse, second);
            kick(arena, b, normal * impulse, first);
            a.bumped_at = b.bumped_at = arena.tick;
            if (closing > 0)
                emit_event(arena, EventKind::bump, (a.position + b.position) / 2.0, first, second);
            stay_inside(arena, first);
            stay_inside(arena, second);
        }
    }
}

void limit_speeds(Arena& arena) {
    for (Seat& seat : arena.seats) seat.ship.velocity = at_most(seat.ship.velocity, arena.dials->max_speed);
}

void drift_ships(Arena& arena) {
    for (int seat = 0; seat < seat_count; ++seat) {
        Ship& ship = arena.seats[seat].ship;
        if (!ship.alive) continue;
        ship.thrusting = false;
        ship.velocity *= drift_damping;
        move(arena, seat);
    }
}

}  // namespace periapsis::black_hole
