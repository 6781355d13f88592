#include "server/games/black_hole/game.h"

#include "server/games/state_hash.h"

namespace periapsis::black_hole {
namespace {

void hash_pilot(StateHash& hash, const Pilot& pilot) {
    hash.add(pilot.use, pilot.weapon, pilot.style, pilot.level);
}

void hash_ship(StateHash& hash, const Ship& ship) {
    hash.add(ship.alive, ship.position, ship.previous, ship.velocity, ship.facing, ship.thrusting,
             ship.charge, ship.gun_cooldown_s, ship.touched_at, ship.touched_by, ship.bumped_at);
    const BotState& bot = ship.bot;
    hash.add(bot.steer, bot.decides_at, bot.standoff, bot.cycle_offset_s, bot.spin, bot.foe,
             bot.saves_for_bomb, bot.asks_at, bot.revision, bot.advised.foe, bot.advised.place,
             bot.advised_until);
}

void hash_seats(StateHash& hash, const Arena& arena) {
    for (int number = 0; number < seat_count; ++number) {
        const Seat& seat = arena.seats[number];
        if (seat.pilot.is_off() && seat.next_pilot.is_off()) continue;
        hash.add(number, seat.side, arena.scores[seat.side], seat.pulses, seat.unforced_deaths,
                 seat.pilot.occupant == seat.next_pilot.occupant, seat.goals.size());
        for (const Goal& goal : seat.goals) hash.add(goal.foe, goal.place);
        hash_pilot(hash, seat.pilot);
        hash_pilot(hash, seat.next_pilot);
        hash_ship(hash, seat.ship);
    }
}

void hash_projectiles(StateHash& hash, const Arena& arena) {
    hash.add(arena.next_id, arena.bullets.size());
    for (const Bullet& bullet : arena.bullets) {
        hash.add(bullet.id, bullet.seat, bullet.position, bullet.velocity, bullet.power, bullet.homing,
                 bullet.expires_at, bullet.homes_from, bullet.deflected, bullet.spent);
    }
    hash.add(arena.bombs.size());
    for (const Bomb& bomb : arena.bombs)
        hash.add(bomb.id, bomb.seat, bomb.position, bomb.dropped_at, bomb.armed, bomb.triggered);
    hash.add(arena.meteors.size());
    for (const Meteor& meteor : arena.meteors)
        hash.add(meteor.id, meteor.origin, meteor.velocity, meteor.since, meteor.radius, meteor.spent);
}

}  // namespace

std::uint64_t hash_of(const Arena& arena) {
    StateHash hash;
    hash.add(arena.teams, arena.is_advised, arena.meteor_period_ticks, arena.sudden_death_after_ticks,
             arena.random, arena.tick, arena.round, arena.stage, arena.stage_ticks, arena.winner,
             arena.spawn_angle, arena.hole_radius, arena.sudden_death, arena.sudden_death_rate);
    hash_seats(hash, arena);
    hash_projectiles(hash, arena);
    return hash.value();
}

}  // namespace periapsis::black_hole
