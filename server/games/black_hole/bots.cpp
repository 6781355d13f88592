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
    // Starts from the bot's own seat, so that ties do not always pick the same foe.
    for (int offset = 1; offset < seat_count; ++offset) {
        const int other = (seat + offset) % seat_count;
        const double gap = distance(arena.seats[seat].ship.position, arena.seats[other].ship.position);
        if (!is_foe(arena, seat, other) || gap >= nearest) continue;
        nearest = gap;
        foe = other;
    }
    return foe;
}

// The advisor's goal, or null if there is none or it has expired.
const Goal* advised_goal(const Arena& arena, const BotState& bot) {
    const bool holds = arena.is_advised && arena.tick < bot.advised_until &&
                       (bot.advised.foe == nobody || arena.seats[bot.advised.foe].ship.alive);
    return holds ? &bot.advised : nullptr;
}

bool is_hunting(const Arena& arena, const Seat& seat) {
    if (seat.pilot.weapon == Weapon::gun) return true;
    const double cycle_s = arena.dials->bot_cycle_s;
    const double phase =
        std::fmod(arena.stage_ticks * tick_s + seat.ship.bot.cycle_offset_s, cycle_s) / cycle_s;
    return phase < arena.dials->bots.pursuit[seat.pilot.level];
}

// A position on the far side of the foe from the hole, from which any shove is towards the hole.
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
           unit(expected) * (seat.ship.bot.standoff + weapon_gap[level] + traits.aggression_pad[level]);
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

// Returns the buttons that the bot presses.
std::uint32_t decide(Arena& arena, Seat& seat, const Ship& foe) {
    const Dials& dials = *arena.dials;
    Ship& ship = seat.ship;
    const bool hunts = is_hunting(arena, seat);
    ship.bot.steer = hunts ? steer_to(arena, seat, hunting_spot(arena, seat, foe), foe.position)
                           : steer_orbit(arena, seat);
    if (const Goal* goal = advised_goal(arena, ship.bot)) {
        const Vec2 place = goal->foe == nobody ? goal->place : hunting_spot(arena, seat, foe);
        ship.bot.steer =
            glm::mix(ship.bot.steer, steer_to(arena, seat, place, foe.position), dials.advice_weight);
    }

    const bool has_gun = seat.pilot.weapon == Weapon::gun;
    const bool is_charged = ship.charge == 1;
    if (hunts && !has_gun && is_charged && takes_pulse(arena, seat, foe)) return fire_button;

    // A gunner's charge is never full while it fires, so it must first decide to save up.
    const double gap = distance(ship.position, foe.position);
    bool& wants_bomb = ship.bot.saves_for_bomb;
    wants_bomb = hunts && gap > dials.bot_bomb_near && gap < dials.bot_bomb_far &&
                 (wants_bomb ||
                  ((has_gun || is_charged) && arena.random.chance(dials.bots.bomb_chance[seat.pilot.level])));
    if (!wants_bomb || !is_charged) return 0;
    wants_bomb = false;
    return bomb_button;
}

void aim_gun(const Arena& arena, const Seat& seat, const Ship& foe, ShipControls& controls) {
    const BotTraits& traits = arena.dials->bots;
    const int level = seat.pilot.level;
    const Ship& ship = seat.ship;
    const double aim = angle_of(foe.position + foe.velocity * traits.gun_lead_s[level] - ship.position);
    const double gap = distance(ship.position, foe.position);
    controls.aim = aim;
    if (!ship.bot.saves_for_bomb && gap < traits.gun_range[level] && gap >= traits.gun_min_range[level] &&
        std::abs(wrapped_gap(ship.facing, aim)) < traits.gun_tolerance_rad[level]) {
        controls.input.held = fire_button;
    }
}

ShipControls hunt(Arena& arena, int number) {
    Seat& seat = arena.seats[number];
    BotState& bot = seat.ship.bot;
    ShipControls controls;
    if (arena.tick >= bot.decides_at || bot.foe == nobody || !is_foe(arena, number, bot.foe)) {
        bot.decides_at = arena.tick + to_ticks(arena.dials->bots.decision_s[seat.pilot.level]);
        const Goal* goal = advised_goal(arena, bot);
        bot.foe = goal != nullptr && goal->foe != nobody ? goal->foe : nearest_foe(arena, number);
        if (bot.foe == nobody) return controls;
        controls.input.pressed = decide(arena, seat, arena.seats[bot.foe].ship);
    }
    if (seat.pilot.weapon == Weapon::gun) aim_gun(arena, seat, arena.seats[bot.foe].ship, controls);
    controls.input.move = at_most(bot.steer + wall_push(arena, seat.ship.position), 1);
    return controls;
}

Vec2 wiggle(Arena& arena, BotState& bot) {
    if (arena.tick >= bot.decides_at) {
        bot.decides_at = arena.tick + to_ticks(arena.random.between(0, arena.dials->wiggle_turn_s));
        bot.steer.x = arena.random.below(3) - 1;
        bot.steer.y = arena.random.below(3) - 1;
    }
    return at_most(bot.steer, 1);
}

Vec2 chase_or_flee(Arena& arena, int number) {
    const Seat& seat = arena.seats[number];
    const Ship& ship = seat.ship;
    const int foe = nearest_foe(arena, number);
    if (foe == nobody) return {};
    const bool backs_off =
        ship.bumped_at && arena.tick <= *ship.bumped_at + to_ticks(arena.dials->shark_retreat_s);
    const double way = seat.pilot.style == BotStyle::chicken || backs_off ? -1 : 1;
    return unit(arena.seats[foe].ship.position - ship.position) * way *
           arena.random.between(arena.dials->simple_min_thrust, 1);
}

}  // namespace

BotState new_bot_state(Arena& arena) {
    // Two identical bots start as mirror images, and without some randomness would stay so, in a stalemate.
    return {.standoff =
                arena.dials->bot_standoff + arena.dials->bot_standoff_spread * arena.random.between(-1, 1),
            .cycle_offset_s = arena.random.between(0, arena.dials->bot_cycle_s),
            .spin = arena.random.chance(0.5) ? 1.0 : -1.0};
}

ShipControls bot_controls(Arena& arena, int number) {
    Seat& seat = arena.seats[number];
    ShipControls controls;
    switch (seat.pilot.style) {
        case BotStyle::hunter: controls = hunt(arena, number); break;
        case BotStyle::wiggle: controls.input.move = wiggle(arena, seat.ship.bot); break;
        case BotStyle::chicken:
        case BotStyle::shark: controls.input.move = chase_or_flee(arena, number); break;
    }
    // The escape overrides only the thrust, so a gunner keeps firing while it flees.
    if (const auto escape = escape_thrust(arena, seat)) controls.input.move = *escape;
    return controls;
}

}  // namespace periapsis::black_hole
