#include "server/games/black_hole/bots.h"

#include <limits>

#include "server/games/black_hole/flight.h"
#include "server/games/black_hole/steering.h"
#include "server/games/black_hole/weapons.h"

namespace periapsis::black_hole {
namespace {

int nearest_foe(const Arena& arena, int seat) {
    int foe = nobody;
    double nearest = std::numeric_limits<double>::infinity();
    // Counting on from its own seat, so that equal distances single no one out.
    for (int offset = 1; offset < seat_count; ++offset) {
        const int other = (seat + offset) % seat_count;
        const double gap = distance(arena.seats[seat].ship.position, arena.seats[other].ship.position);
        if (!is_foe(arena, seat, other) || gap >= nearest) continue;
        nearest = gap;
        foe = other;
    }
    return foe;
}

// Null unless there is one that still holds.
const Goal* advised_goal(const Arena& arena, const Brain& brain) {
    const bool holds = arena.is_advised && arena.tick < brain.advised_until &&
                       (brain.advised.foe == nobody || arena.seats[brain.advised.foe].ship.alive);
    return holds ? &brain.advised : nullptr;
}

bool is_hunting(const Arena& arena, const Seat& seat) {
    if (seat.pilot.weapon == Weapon::gun) return true;
    const double cycle_s = arena.dials->bot_cycle_s;
    const double phase =
        std::fmod(arena.stage_ticks * tick_s + seat.ship.brain.cycle_offset_s, cycle_s) / cycle_s;
    return phase < arena.dials->bots.pursuit[seat.pilot.level];
}

// Beyond the foe as seen from the hole, from where any shove is towards it.
Vec2 hunting_spot(const Arena& arena, const Seat& seat, const Ship& foe) {
    const BotTraits& traits = arena.dials->bots;
    const int level = seat.pilot.level;
    const ByLevel& weapon_gap = seat.pilot.weapon == Weapon::gun ? traits.gun_standoff : traits.pulse_gap;
    const Vec2 bounds = ship_bounds(*arena.dials);
    // Looking further ahead than it takes to get there would overshoot.
    const double arrival_s =
        approach_s + distance(seat.ship.position, foe.position) / arena.dials->bot_cruise_speed;
    const double ahead_s = std::min(traits.prediction_s[level], arrival_s);
    const Vec2 expected = glm::clamp(foe.position + foe.velocity * ahead_s, -bounds, bounds);
    return expected +
           unit(expected) * (seat.ship.brain.standoff + weapon_gap[level] + traits.aggression_pad[level]);
}

bool takes_pulse(Arena& arena, const Seat& seat, const Ship& foe) {
    const BotTraits& traits = arena.dials->bots;
    const int level = seat.pilot.level;
    const Vec2 shove = foe.position - seat.ship.position;
    const double strength = arena.dials->pulse_strength * pulse_share(*arena.dials, length(shove));
    const Vec2 course = unit(foe.velocity + unit(shove) * strength);
    return length(shove) < arena.dials->pulse_radius * traits.pulse_range[level] &&
           dot(course, -unit(foe.position)) >= traits.pulse_alignment[level] &&
           arena.random.chance(traits.pulse_chance[level]);
}

// Gives the buttons that it presses.
std::uint32_t decide(Arena& arena, Seat& seat, const Ship& foe) {
    const Dials& dials = *arena.dials;
    Ship& ship = seat.ship;
    const bool hunts = is_hunting(arena, seat);
    ship.brain.steer = hunts ? steer_to(arena, seat, hunting_spot(arena, seat, foe), foe.position)
                             : steer_orbit(arena, seat);
    if (const Goal* goal = advised_goal(arena, ship.brain)) {
        const Vec2 place = goal->foe == nobody ? goal->place : hunting_spot(arena, seat, foe);
        ship.brain.steer =
            glm::mix(ship.brain.steer, steer_to(arena, seat, place, foe.position), dials.advice_weight);
    }

    const bool has_gun = seat.pilot.weapon == Weapon::gun;
    const bool is_charged = ship.charge == 1;
    if (hunts && !has_gun && is_charged && takes_pulse(arena, seat, foe)) return fire_button;

    // A gunner's charge is never full while it fires, so it must first decide to save up.
    const double gap = distance(ship.position, foe.position);
    bool& wants_bomb = ship.brain.saves_for_bomb;
    wants_bomb = hunts && gap > dials.bot_bomb_near && gap < dials.bot_bomb_far &&
                 (wants_bomb ||
                  ((has_gun || is_charged) && arena.random.chance(dials.bots.bomb_chance[seat.pilot.level])));
    if (!wants_bomb || !is_charged) return 0;
    wants_bomb = false;
    return bomb_button;
}

void aim_gun(const Arena& arena, const Seat& seat, const Ship& foe, Orders& orders) {
    const BotTraits& traits = arena.dials->bots;
    const int level = seat.pilot.level;
    const Ship& ship = seat.ship;
    const double aim = angle_of(foe.position + foe.velocity * traits.gun_lead_s[level] - ship.position);
    const double gap = distance(ship.position, foe.position);
    orders.aim = aim;
    if (!ship.brain.saves_for_bomb && gap < traits.gun_range[level] && gap >= traits.gun_min_range[level] &&
        std::abs(wrapped_gap(ship.facing, aim)) < traits.gun_tolerance_rad[level]) {
        orders.input.held = fire_button;
    }
}

Orders hunt(Arena& arena, int number) {
    Seat& seat = arena.seats[number];
    Brain& brain = seat.ship.brain;
    Orders orders;
    if (arena.tick >= brain.decides_at || brain.foe == nobody || !is_foe(arena, number, brain.foe)) {
        brain.decides_at = arena.tick + to_ticks(arena.dials->bots.decision_s[seat.pilot.level]);
        const Goal* goal = advised_goal(arena, brain);
        brain.foe = goal != nullptr && goal->foe != nobody ? goal->foe : nearest_foe(arena, number);
        if (brain.foe == nobody) return orders;
        orders.input.pressed = decide(arena, seat, arena.seats[brain.foe].ship);
    }
    if (seat.pilot.weapon == Weapon::gun) aim_gun(arena, seat, arena.seats[brain.foe].ship, orders);
    orders.input.move = at_most(brain.steer + wall_push(arena, seat.ship.position), 1);
    return orders;
}

Vec2 wiggle(Arena& arena, Brain& brain) {
    if (arena.tick >= brain.decides_at) {
        brain.decides_at = arena.tick + to_ticks(arena.random.between(0, arena.dials->wiggle_turn_s));
        brain.steer.x = arena.random.below(3) - 1;
        brain.steer.y = arena.random.below(3) - 1;
    }
    return at_most(brain.steer, 1);
}

Vec2 chase_or_flee(Arena& arena, int number) {
    const Seat& seat = arena.seats[number];
    const Ship& ship = seat.ship;
    const int foe = nearest_foe(arena, number);
    if (foe == nobody) return {};
    const bool backs_off =
        ship.bumped_at && arena.tick <= *ship.bumped_at + to_ticks(arena.dials->shark_retreat_s);
    const double way = seat.pilot.mind == Mind::chicken || backs_off ? -1 : 1;
    return unit(arena.seats[foe].ship.position - ship.position) * way *
           arena.random.between(arena.dials->simple_min_thrust, 1);
}

}  // namespace

Brain new_brain(Arena& arena) {
    // Two like bots start as mirror images, and without a difference they would stay so, to a stalemate.
    return {.standoff =
                arena.dials->bot_standoff + arena.dials->bot_standoff_spread * arena.random.between(-1, 1),
            .cycle_offset_s = arena.random.between(0, arena.dials->bot_cycle_s),
            .spin = arena.random.chance(0.5) ? 1.0 : -1.0};
}

Orders bot_orders(Arena& arena, int number) {
    Seat& seat = arena.seats[number];
    Orders orders;
    switch (seat.pilot.mind) {
        case Mind::hunter: orders = hunt(arena, number); break;
        case Mind::wiggle: orders.input.move = wiggle(arena, seat.ship.brain); break;
        case Mind::chicken:
        case Mind::shark: orders.input.move = chase_or_flee(arena, number); break;
    }
    // It overrides only the engine, so a gunner fires on while it flees.
    if (const auto escape = survival_veto(arena, seat)) orders.input.move = *escape;
    return orders;
}

}  // namespace periapsis::black_hole
