#include "server/games/wave_defence/drones.h"

#include "server/games/wave_defence/shots.h"

namespace periapsis::wave_defence {
namespace {

// A tolerance for rounding: repeated sums of 1/60 s fall just short of the exact total.
constexpr double rounding = 1e-9;
// The outermost of three barrels is inside the smallest drone, so no bullet starts in a wall.
constexpr double barrel_gap = 9;

// Aim assist: aims at the visible robot nearest the line of aim, if one is within the angle `limit` of it.
double locked_on(const Run& run, const Drone& drone, double aim, double limit) {
    const Vec2 line = heading(aim);
    double best = std::cos(limit);
    for (const Robot& robot : run.robots) {
        const Vec2 towards = robot.position - drone.position;
        const double alignment = dot(unit(towards), line);
        if (alignment < best || !is_in_sight(run, drone, robot.position)) continue;
        best = alignment;
        aim = aim_to_hit(run, drone, robot);
    }
    return aim;
}

void shoot(Run& run, int number) {
    const Dials& dials = *run.dials;
    const Drone& drone = run.seats[number].drone;
    const Record& record = run.seats[number].record;
    const int fan = drone.has(Power::spread_shot, run.tick) ? 1 : 0;
    const int barrels = 1 + record.level(Upgrade::twin_barrel);
    for (int ray = -fan; ray <= fan; ++ray) {
        for (int barrel = 0; barrel < barrels && run.bullets.size() < max_bullets; ++barrel) {
            const double angle = drone.aim + ray * radians(dials.spread_degrees);
            const Vec2 muzzle =
                drone.position + perpendicular(heading(angle)) * barrel_gap * (barrel - (barrels - 1) / 2.0);
            run.bullets.push_back(
                {.id = run.next_bullet++,
                 .seat = number,
                 .flight = launch(run, muzzle, angle, dials.bullet_speed, dials.bullet_range),
                 .damage = dials.bullet_damage * (1 + dials.damage_step * record.level(Upgrade::damage)),
                 .ricochets = record.level(Upgrade::ricochet),
                 .piercing = record.level(Upgrade::piercing)});
        }
    }
}

}  // namespace

double aim_to_hit(const Run& run, const Drone& drone, const Robot& robot) {
    const Vec2 towards = robot.position - drone.position;
    return angle_of(towards + robot.velocity * (length(towards) / run.dials->bullet_speed));
}

double top_speed(const Run& run, const Seat& seat) {
    const Dials& dials = *run.dials;
    return dials.drone_speed * (1 + dials.thrusters_step * seat.record.level(Upgrade::thrusters)) *
           (seat.drone.has(Power::speed, run.tick) ? 1 + dials.speed_boost : 1) *
           (run.tick < seat.drone.boost_until ? 1 + dials.boost : 1);
}

void move_drone(const Run& run, Seat& seat, Vec2 move) {
    const Dials& dials = *run.dials;
    Drone& drone = seat.drone;
    const Vec2 wanted = at_most(move, 1) * top_speed(run, seat);
    const double change = (move == Vec2(0) ? dials.drone_braking : dials.drone_acceleration) * tick_s;
    const Vec2 before = drone.velocity;
    drone.velocity += at_most(wanted - before, change);

    const Vec2 free = drone.position + (before + drone.velocity) * (tick_s / 2);
    drone.position = run.map->slide(drone.position, free - drone.position, dials.drone_radius);
    if (distance(drone.position, free) < rounding) return;
    // Removes the velocity into the wall, or robots would lead their shots for motion that the wall has
    // stopped.
    const Vec2 normal = unit(drone.position - free);
    drone.velocity -= normal * std::min(0.0, dot(drone.velocity, normal));
}

void boost_drone(Run& run, int number) {
    Drone& drone = run.seats[number].drone;
    if (run.mode != Mode::beacons || run.tick < drone.boost_ready_at) return;
    drone.boost_until = after(run, run.dials->boost_s);
    drone.boost_ready_at = after(run, run.dials->boost_period_s);
    emit_event(run, EventKind::boost, drone.position, number);
}

void aim_drone(const Run& run, Drone& drone, const Input& input) {
    if (input.aim == Aim::none) return;
    drone.aim = input.aim_angle;
    if (input.aim == Aim::pointer) return;
    const double degrees =
        input.aim == Aim::keys ? run.dials->key_lock_degrees : run.dials->stick_lock_degrees;
    drone.aim = locked_on(run, drone, input.aim_angle, radians(degrees));
}

void fire_gun(Run& run, int number, const Input& input) {
    const Dials& dials = *run.dials;
    Seat& seat = run.seats[number];
    double& cooldown_s = seat.drone.cooldown_s;
    // The remainder of a tick carries over, so that the fire rate need not divide 60.
    cooldown_s = cooldown_s > 0 ? cooldown_s - tick_s : 0;
    const bool is_automatic = (input.held & auto_fire_button) != 0 && run.stage == Stage::fight;
    if (cooldown_s > rounding || !(is_automatic || ((input.held | input.pressed) & fire_button) != 0)) return;
    cooldown_s += 1 / (dials.fire_rate * (1 + dials.fire_rate_step * seat.record.level(Upgrade::fire_rate)) *
                       (seat.drone.has(Power::rapid_fire, run.tick) ? dials.rapid_fire : 1));
    shoot(run, number);
    make_noise(run, {NoiseKind::shot, seat.drone.position});
}

void hurt_drone(Run& run, int number, int damage) {
    Seat& seat = run.seats[number];
    Drone& drone = seat.drone;
    if (!drone.alive || run.tick < drone.protected_until || drone.has(Power::shield, run.tick)) return;
    drone.protected_until = after(run, run.dials->protection_s);
    seat.record.health = std::max(0, seat.record.health - damage);
    drone.alive = seat.record.health > 0;
    if (!drone.alive) drone.power_until = {};
    emit_event(run, drone.alive ? EventKind::drone_hit : EventKind::drone_down, drone.position, number);
}

void run_pickups(Run& run) {
    const Dials& dials = *run.dials;
    for (Pickup& pickup : run.pickups) {
        const int number = nearest_drone(run, pickup.position);
        if (number == nobody || run.tick >= pickup.expires_at) continue;
        Seat& seat = run.seats[number];
        const Vec2 towards = seat.drone.position - pickup.position;
        if (length(towards) < dials.drone_radius + dials.pickup_radius) {
            seat.drone.power_until[static_cast<std::size_t>(pickup.power)] =
                after(run, pickup.power == Power::shield ? dials.shield_s : dials.power_s);
            pickup.expires_at = run.tick;
            emit_event(run, EventKind::power_up, pickup.position, number, static_cast<Cell>(pickup.power));
        } else if (length(towards) < dials.magnet_step * seat.record.level(Upgrade::magnet)) {
            pickup.position = run.map->slide(pickup.position, at_most(towards, dials.magnet_speed * tick_s),
                                             dials.pickup_radius);
        }
    }
    std::erase_if(run.pickups, [&run](const Pickup& pickup) { return run.tick >= pickup.expires_at; });
}

}  // namespace periapsis::wave_defence
