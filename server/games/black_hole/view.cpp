#include "server/games/black_hole/game.h"

#include "server/games/black_hole/rounds.h"

namespace periapsis::black_hole {
namespace {

void write_seats(const Arena& arena, View& view) {
    for (int number = 0; number < seat_count; ++number) {
        const Seat& seat = arena.seats[number];
        if (seat.pilot.is_off()) continue;
        view.add(SeatRow{.id = number,
                         .score = arena.scores[seat.side],
                         .side = seat.side,
                         .weapon = seat.pilot.weapon,
                         .bot = seat.pilot.is_bot() ? 1 : 0});
        const Ship& ship = seat.ship;
        if (!ship.alive) continue;
        // A new id each round stops clients interpolating the respawn. Small ids keep the delta short.
        view.add(ShipRow{.id = (arena.round - 1) % 8 * seat_count + number,
                         .x = to_cells(ship.position.x),
                         .y = to_cells(ship.position.y),
                         .facing = to_angle_cells(ship.facing),
                         .charge = static_cast<Cell>(ship.charge * full_charge_cells),
                         .thrusting = ship.thrusting ? 1 : 0,
                         .seat = number});
    }
}

}  // namespace

void write_view(const Arena& arena, View& view) {
    write_seats(arena, view);
    view.add(ArenaRow{.hole_radius = to_cells(arena.hole_radius),
                      .seconds_left = whole_seconds(ticks_left(arena)),
                      .stage = arena.stage,
                      .sudden_death = arena.sudden_death,
                      .round = arena.round,
                      .winner = arena.winner,
                      .teams = arena.teams ? 1 : 0});
    for (const Bullet& bullet : arena.bullets) {
        view.add(BulletRow{.id = bullet.id,
                           .x = to_cells(bullet.position.x),
                           .y = to_cells(bullet.position.y),
                           .heading = to_angle_cells(angle_of(bullet.velocity)),
                           .seat = bullet.seat});
    }
    for (const Meteor& meteor : arena.meteors) {
        view.add(MeteorRow{.id = meteor.id,
                           .x = to_cells(meteor.origin.x),
                           .y = to_cells(meteor.origin.y),
                           .x_per_s = to_cells(meteor.velocity.x),
                           .y_per_s = to_cells(meteor.velocity.y),
                           .since = static_cast<Cell>(meteor.since),
                           .radius = to_cells(meteor.radius)});
    }
    for (const Bomb& bomb : arena.bombs) {
        view.add(
            BombRow{.id = bomb.id,
                    .armed = static_cast<Cell>(bomb.armed),
                    .x = to_cells(bomb.position.x),
                    .y = to_cells(bomb.position.y),
                    .explodes_at = static_cast<Cell>(bomb.dropped_at + to_ticks(arena.dials->bomb_fuse_s)),
                    .seat = bomb.seat});
    }
}

}  // namespace periapsis::black_hole
