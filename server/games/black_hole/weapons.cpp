#include "server/games/black_hole/weapons.h"

#include "server/games/black_hole/flight.h"

namespace periapsis::black_hole {
namespace {

// A tolerance for rounding: repeated sums of 1/60 s fall just short of the exact total.
constexpr double rounding = 1e-9;

struct Shockwave {
    Vec2 centre;
    double strength;
    double (*share)(const Dials&, double distance);
    int by;
    bool spares_its_maker;
};

void apply_shockwave(Arena& arena, const Shockwave& shock) {
    const Dials& dials = *arena.dials;
    const auto push_at = [&](Vec2 position) {
        const Vec2 away = position - shock.centre;
        // A ship that sits right on a bomb is thrown away from the hole.
        return unit(away == Vec2(0) ? position : away) * shock.share(dials, length(away));
    };
    for (int seat = 0; seat < seat_count; ++seat) {
        Ship& ship = arena.seats[seat].ship;
        if (!ship.alive || (seat == shock.by && shock.spares_its_maker)) continue;
        const Vec2 push = push_at(ship.position);
        if (push != Vec2(0)) kick(arena, ship, push * shock.strength, shock.by);
    }
    for (Bullet& bullet : arena.bullets) {
        const Vec2 push = push_at(bullet.position);
        if (push == Vec2(0)) continue;
        bullet.velocity += push * dials.bullet_deflection;
        bullet.deflected = true;
        bullet.homes_from = arena.tick + to_ticks(dials.homing_pause_s);
    }
    for (Meteor& meteor : arena.meteors) {
        const Vec2 push = push_at(meteor.position(arena.tick));
        if (push != Vec2(0)) knock(arena, meteor, push * shock.strength);
    }
}

// The trait's value for a bot's level, or `for_a_person` if a person flies the seat.
double trait(const Seat& seat, const ByLevel& values, double for_a_person = 1) {
    return seat.pilot.is_bot() ? values[seat.pilot.level] : for_a_person;
}

void pulse(Arena& arena, int number) {
    const Dials& dials = *arena.dials;
    Seat& seat = arena.seats[number];
    const Vec2 centre = seat.ship.position;
    seat.ship.charge = 0;
    ++seat.pulses;
    emit_event(arena, EventKind::pulse, centre, number);
    apply_shockwave(arena, {centre, dials.pulse_strength * trait(seat, dials.bots.pulse_power), pulse_share,
                            number, true});
    for (Bomb& bomb : arena.bombs) {
        if (distance(bomb.position, centre) < dials.bomb_pulse_radius && can_trigger(arena, bomb, number)) {
            bomb.triggered = true;
        }
    }
}

void drop_bomb(Arena& arena, int number) {
    Ship& ship = arena.seats[number].ship;
    ship.charge = 0;
    arena.bombs.push_back(
        {.id = arena.next_id++, .seat = number, .position = ship.position, .dropped_at = arena.tick});
    emit_event(arena, EventKind::bomb_dropped, ship.position, number);
}

void shoot(Arena& arena, int number) {
    const Dials& dials = *arena.dials;
    Seat& seat = arena.seats[number];
    Ship& ship = seat.ship;
    const double cost = 1 / dials.gun_shots;
    if (ship.gun_cooldown_s > rounding || ship.charge < cost - rounding) return;
    ship.charge = std::max(0.0, ship.charge - cost);
    ship.gun_cooldown_s += trait(seat, dials.bots.gun_interval) / dials.gun_rate;

    // Scattered at launch, because the slow turn of the nose would smooth any jitter of the aim away.
    const double scatter = trait(seat, dials.bots.gun_scatter_rad, 0) * arena.random.between(-0.5, 0.5);
    const Vec2 nose = ship.position + heading(ship.facing) * dials.ship_radius;
    arena.bullets.push_back({.id = arena.next_id++,
                             .seat = number,
                             .position = nose,
                             .velocity = heading(ship.facing + scatter) * dials.bullet_speed,
                             .power = trait(seat, dials.bots.gun_power),
                             .homing = trait(seat, dials.bots.gun_homing),
                             .expires_at = arena.tick + to_ticks(dials.bullet_life_s)});
    emit_event(arena, EventKind::shot, nose, number);
}

void recharge(const Dials& dials, Ship& ship) {
    ship.charge += tick_s / dials.recharge_s;
    if (ship.charge > 1 - rounding) ship.charge = 1;
    // The remainder of a tick carries over, so that the fire rate need not divide 60.
    ship.gun_cooldown_s = ship.gun_cooldown_s > 0 ? ship.gun_cooldown_s - tick_s : 0;
}

}  // namespace

double pulse_share(const Dials& dials, double distance) {
    if (distance >= dials.pulse_radius) return 0;
    return std::lerp(dials.pulse_min, 1, std::pow(1 - distance / dials.pulse_radius, dials.pulse_falloff));
}

double blast_share(const Dials& dials, double distance) {
    return distance > dials.bomb_blast_radius
               ? 0
               : dials.bomb_full_radius / std::max(distance, dials.bomb_full_radius);
}

bool can_trigger(const Arena& arena, const Bomb& bomb, int seat) {
    return arena.tick >= bomb.dropped_at + to_ticks(arena.dials->bomb_arm_delay_s) &&
           (seat == nobody || (bomb.armed >> seat & 1U) != 0);
}

void fire_weapons(Arena& arena, const ControlsBySeat& controls) {
    // All bullets leave before any pulse, so that a low seat number deflects no more than a high one.
    for (int number = 0; number < seat_count; ++number) {
        Seat& seat = arena.seats[number];
        if (!seat.ship.alive) continue;
        recharge(*arena.dials, seat.ship);
        const Input& input = controls[number].input;
        if ((input.pressed & bomb_button) != 0 && seat.ship.charge == 1) drop_bomb(arena, number);
        if (seat.pilot.weapon == Weapon::gun && ((input.held | input.pressed) & fire_button) != 0) {
            shoot(arena, number);
        }
    }
    for (int number = 0; number < seat_count; ++number) {
        const Seat& seat = arena.seats[number];
        if (seat.ship.alive && seat.pilot.weapon == Weapon::pulse && seat.ship.charge == 1 &&
            (controls[number].input.pressed & fire_button) != 0) {
            pulse(arena, number);
        }
    }
}

void run_bombs(Arena& arena) {
    const Dials& dials = *arena.dials;
    for (Bomb& bomb : arena.bombs) {
        for (int seat = 0; seat < seat_count; ++seat) {
            const Ship& ship = arena.seats[seat].ship;
            if (!ship.alive) continue;
            const double gap = distance(ship.position, bomb.position);
            if (gap >= dials.bomb_arm_distance) bomb.armed |= 1U << seat;
            if (gap < dials.bomb_trigger_radius && can_trigger(arena, bomb, seat)) bomb.triggered = true;
        }
        if (arena.tick >= bomb.dropped_at + to_ticks(dials.bomb_fuse_s)) bomb.triggered = true;
        if (!bomb.triggered) continue;
        emit_event(arena, EventKind::blast, bomb.position, bomb.seat);
        apply_shockwave(arena, {bomb.position, dials.bomb_strength, blast_share, bomb.seat, false});
    }
    std::erase_if(arena.bombs, [&arena](const Bomb& bomb) {
        return bomb.triggered || length(bomb.position) < arena.hole_radius;
    });
}

}  // namespace periapsis::black_hole
