#include "server/games/black_hole/rounds.h"

#include <algorithm>
#include <bit>

#include "server/games/black_hole/bots.h"
#include "server/games/black_hole/flight.h"
#include "server/games/black_hole/weapons.h"

namespace periapsis::black_hole {
namespace {

// A fall within this time of a push is credited to the pusher.
constexpr Tick blame_ticks = 2 * ticks_per_second;

void enter(Arena& arena, Stage stage) {
    arena.stage = stage;
    arena.stage_ticks = 0;
}

void spawn_ships(Arena& arena) {
    std::vector<Seat*> ring;
    for (Seat& seat : arena.seats) {
        seat.pilot = seat.next_pilot;
        seat.ship = {};
        if (!seat.pilot.is_off()) ring.push_back(&seat);
    }
    std::ranges::stable_sort(ring, {}, &Seat::side);

    const Vec2 bounds = ship_bounds(*arena.dials);
    const double reach = std::min({arena.dials->spawn_distance, bounds.x, bounds.y});
    double angle = arena.spawn_angle + arena.round * radians(arena.dials->spawn_turn_degrees);
    for (Seat* seat : ring) {
        const Vec2 position = heading(angle) * reach;
        seat->ship = {.alive = true,
                      .position = position,
                      .previous = position,
                      .facing = wrapped_gap(0, angle + pi / 2),
                      .bot = new_bot_state(arena)};
        angle += full_turn / static_cast<double>(ring.size());
    }
}

bool only_bots_are_left(const Arena& arena) {
    bool has_people = false;
    for (const Seat& seat : arena.seats) {
        if (seat.next_pilot.is_held() || (seat.pilot.is_person() && seat.ship.alive)) return false;
        has_people = has_people || seat.next_pilot.is_person();
    }
    return has_people;
}

void grow_hole(Arena& arena) {
    const Dials& dials = *arena.dials;
    const bool was_active = arena.sudden_death == SuddenDeath::active;
    if (!was_active && arena.sudden_death_after_ticks &&
        arena.stage_ticks >= *arena.sudden_death_after_ticks) {
        arena.sudden_death = SuddenDeath::warning;
        if (ticks_left(arena) <= 0) arena.sudden_death = SuddenDeath::active;
    }
    if (only_bots_are_left(arena)) {
        arena.sudden_death = SuddenDeath::active;
        arena.sudden_death_rate = dials.sudden_death_auto_rate;
    }

    const bool is_active = arena.sudden_death == SuddenDeath::active;
    if (is_active && !was_active) emit_event(arena, EventKind::sudden_death);
    const double squeeze = is_active ? dials.sudden_death_growth * arena.sudden_death_rate : 0;
    arena.hole_radius += (dials.hole_growth + squeeze) * tick_s;
}

// A bit for each side that has a living ship at least this far from the hole.
unsigned sides_beyond(const Arena& arena, double radius) {
    unsigned sides = 0;
    for (const Seat& seat : arena.seats) {
        if (seat.ship.alive && length(seat.ship.position) >= radius) sides |= 1U << seat.side;
    }
    return sides;
}

void swallow_ships(Arena& arena) {
    double fatal_radius = horizon_radius(arena);
    if (sides_beyond(arena, fatal_radius) == 0) {
        // If every ship would fall at once, the one furthest from the hole survives, unless a foe is exactly
        // as far out.
        double shallowest = 0;
        for (const Seat& seat : arena.seats) {
            if (seat.ship.alive) shallowest = std::max(shallowest, length(seat.ship.position));
        }
        if (std::has_single_bit(sides_beyond(arena, shallowest))) fatal_radius = shallowest;
    }

    for (int number = 0; number < seat_count; ++number) {
        Seat& seat = arena.seats[number];
        Ship& ship = seat.ship;
        if (!ship.alive || length(ship.position) >= fatal_radius) continue;
        ship.alive = false;
        const bool pushed = ship.touched_at && arena.tick - *ship.touched_at < blame_ticks;
        if (!pushed && arena.sudden_death != SuddenDeath::active) ++seat.unforced_deaths;
        emit_event(arena, EventKind::swallowed, ship.position, number, pushed ? ship.touched_by : nobody);
    }
}

void clear_field(Arena& arena) {
    arena.bullets.clear();
    arena.bombs.clear();
    arena.meteors.clear();
    arena.sudden_death = SuddenDeath::none;
    arena.sudden_death_rate = 1;
}

void end_round_if_decided(Arena& arena) {
    const unsigned sides = sides_beyond(arena, 0);
    if (std::popcount(sides) > 1) return;
    arena.winner = sides == 0 ? nobody : std::countr_zero(sides);
    if (arena.winner != nobody) ++arena.scores[arena.winner];
    clear_field(arena);
    enter(arena, Stage::scored);
    emit_event(arena, EventKind::round_over, {}, arena.winner);
}

void play(Arena& arena, std::span<const Input> inputs_by_seat) {
    ControlsBySeat controls;
    for (int seat = 0; seat < seat_count; ++seat) {
        if (!arena.seats[seat].ship.alive) continue;
        controls[seat] =
            arena.seats[seat].pilot.is_bot() ? bot_controls(arena, seat) : ShipControls{inputs_by_seat[seat]};
    }

    grow_hole(arena);
    fire_weapons(arena, controls);
    fly_ships(arena, controls);
    collide_ships(arena);
    fly_bullets(arena);
    fly_meteors(arena);
    launch_meteors(arena);
    run_bombs(arena);
    limit_speeds(arena);
    swallow_ships(arena);
    end_round_if_decided(arena);
}

}  // namespace

void begin_round(Arena& arena) {
    ++arena.round;
    arena.winner = nobody;
    arena.hole_radius = arena.dials->hole_radius;
    arena.next_id = 0;
    clear_field(arena);
    spawn_ships(arena);
    enter(arena, Stage::countdown);
}

void step(Arena& arena, std::span<const Input> inputs_by_seat) {
    assert(inputs_by_seat.size() == seat_count);
    ++arena.tick;
    ++arena.stage_ticks;

    if (arena.stage == Stage::play) {
        play(arena, inputs_by_seat);
    } else if (arena.stage == Stage::countdown && ticks_left(arena) <= 0) {
        enter(arena, Stage::play);
        emit_event(arena, EventKind::fight);
    } else if (arena.stage == Stage::scored) {
        drift_ships(arena);
        if (arena.stage_ticks < to_ticks(arena.dials->scored_s)) return;
        if (is_decided(arena)) {
            enter(arena, Stage::over);
        } else {
            begin_round(arena);
        }
    }
}

void change_pilot(Arena& arena, int number, const Pilot& pilot) {
    Seat& seat = arena.seats[number];
    seat.next_pilot = pilot;
    const bool was_persons = seat.pilot.occupant != 0;
    if (arena.stage == Stage::countdown) {
        seat.pilot = pilot;
    } else if (was_persons && seat.pilot.occupant == pilot.occupant) {
        seat.pilot.use = pilot.use;
    } else if (was_persons && seat.ship.alive) {
        seat.ship.alive = false;
        emit_event(arena, EventKind::vanished, seat.ship.position, number);
        // The last tick's snapshot may have been sent already, so the event belongs to the next tick.
        ++arena.events.back().tick;
    }
}

bool is_decided(const Arena& arena) {
    return std::ranges::max(arena.scores) >= arena.dials->wins;
}

int ticks_left(const Arena& arena) {
    if (arena.stage == Stage::countdown) return to_ticks(arena.dials->countdown_s) - arena.stage_ticks;
    if (arena.sudden_death != SuddenDeath::warning) return 0;
    return arena.sudden_death_after_ticks.value_or(0) + to_ticks(arena.dials->sudden_death_warning_s) -
           arena.stage_ticks;
}

}  // namespace periapsis::black_hole
