// What the client and server share of the black-hole arena: its buttons, view and events.
#pragma once

#include <boost/describe/class.hpp>
#include <string_view>

#include "common/base/geometry.h"
#include "common/view/view.h"

namespace periapsis::black_hole {

constexpr std::string_view game_id = "black-hole";
constexpr int seat_count = 4;
constexpr Cell nobody = -1;

// Pressing `fire` sends a pulse; holding it runs the mini-gun.
constexpr std::uint32_t fire_button = 1;
constexpr std::uint32_t bomb_button = 2;

enum class Stage : Cell { countdown, play, scored, over };
enum class SuddenDeath : Cell { none, warning, active };
enum class Weapon : Cell { pulse, gun };

// `subject` and `cause` are seats, or `nobody`.
enum class EventKind : Cell {
    fight,
    pulse,         // subject fired
    shot,          // subject fired
    bomb_dropped,  // by subject
    blast,         // of subject's bomb
    bump,          // subject met cause
    bounce,        // subject met a wall
    bullet_hit,    // subject, by cause's bullet
    meteor_volley,
    meteor_hit,  // subject
    swallowed,   // subject, last pushed by cause
    vanished,    // subject's player left
    round_over,  // subject is the winning side
    sudden_death,
};

// Positions are measured from the hole.
constexpr double cells_per_px = 8;
constexpr Cell angle_cells = 256;
constexpr Cell full_charge_cells = 60;

inline Cell to_cells(double px) {
    return static_cast<Cell>(std::lrint(px * cells_per_px));
}

inline double to_px(Cell cells) {
    return cells / cells_per_px;
}

inline Cell to_angle_cells(double angle) {
    return to_steps(angle, angle_cells);
}

inline double to_angle(Cell cells) {
    return from_steps(cells, angle_cells);
}

template <typename Placed>
Vec2 position_of(const Placed& row) {
    return {to_px(row.x), to_px(row.y)};
}

struct ShipRow {
    static constexpr std::size_t table = 0;
    static constexpr int row_limit = seat_count;
    Cell id = 0;
    Cell x = 0;
    Cell y = 0;
    Cell facing = 0;
    Cell charge = 0;
    Cell thrusting = 0;
    Cell seat = 0;
    static constexpr Blend<ShipRow> blends[]{{&ShipRow::x}, {&ShipRow::y}, {&ShipRow::facing, angle_cells}};
};
BOOST_DESCRIBE_STRUCT(ShipRow, (), (x, y, facing, charge, thrusting, seat))

struct BulletRow {
    static constexpr std::size_t table = 1;
    Cell id = 0;
    Cell x = 0;
    Cell y = 0;
    Cell heading = 0;
    Cell seat = 0;
    static constexpr Blend<BulletRow> blends[]{
        {&BulletRow::x}, {&BulletRow::y}, {&BulletRow::heading, angle_cells}};
};
BOOST_DESCRIBE_STRUCT(BulletRow, (), (x, y, heading, seat))

struct ArenaRow {
    static constexpr std::size_t table = 2;
    Cell id = 0;
    Cell hole_radius = 0;
    // Whole seconds left of the countdown, or of the sudden-death warning.
    Cell seconds_left = 0;
    Stage stage = Stage::countdown;
    SuddenDeath sudden_death = SuddenDeath::none;
    Cell round = 0;
    // The side that took the last round, or `nobody`.
    Cell winner = 0;
    Cell teams = 0;
};
BOOST_DESCRIBE_STRUCT(ArenaRow, (), (hole_radius, seconds_left, stage, sudden_death, round, winner, teams))

// Meteors fly straight between collisions, so each is sent as a line: its position at the tick `since`, and
// its velocity.
struct MeteorRow {
    static constexpr std::size_t table = 3;
    Cell id = 0;
    Cell x = 0;
    Cell y = 0;
    Cell x_per_s = 0;
    Cell y_per_s = 0;
    Cell since = 0;
    Cell radius = 0;
};
BOOST_DESCRIBE_STRUCT(MeteorRow, (), (x, y, x_per_s, y_per_s, since, radius))

struct BombRow {
    static constexpr std::size_t table = 4;
    Cell id = 0;
    // A bit for each seat that can set it off.
    Cell armed = 0;
    Cell x = 0;
    Cell y = 0;
    Cell explodes_at = 0;
    Cell seat = 0;
};
BOOST_DESCRIBE_STRUCT(BombRow, (), (armed, x, y, explodes_at, seat))

// The id is the seat. Seats that are off have no row.
struct SeatRow {
    static constexpr std::size_t table = 5;
    static constexpr int row_limit = seat_count;
    Cell id = 0;
    Cell score = 0;
    // The team, or the seat itself in a free-for-all.
    Cell side = 0;
    Weapon weapon = Weapon::pulse;
    // Whether a bot flies the ship now. A person may take the seat from the next round.
    Cell bot = 0;
};
BOOST_DESCRIBE_STRUCT(SeatRow, (), (score, side, weapon, bot))

const Schema& schema();

}  // namespace periapsis::black_hole
