// The whole state of a black-hole match. The hole is at the origin.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "common/base/random.h"
#include "common/games/black_hole.h"
#include "server/games/black_hole/dials.h"
#include "server/games/match.h"

namespace periapsis::black_hole {

enum class BotStyle { hunter, wiggle, chicken, shark };

// Who flies a seat.
struct Pilot {
    SeatSetup::Use use = SeatSetup::Use::off;
    std::uint32_t occupant = 0;
    Weapon weapon = Weapon::pulse;
    BotStyle style = BotStyle::hunter;
    // The bot's level, from 0: an index into each array of BotTraits.
    int level = 0;

    bool is_off() const { return use == SeatSetup::Use::off; }
    bool is_person() const { return use == SeatSetup::Use::person; }
    bool is_held() const { return use == SeatSetup::Use::held; }
    bool is_bot() const { return use == SeatSetup::Use::bot || is_held(); }
    bool operator==(const Pilot&) const = default;
};

// A foe to attack and where it was; or with `nobody`, a place to go.
struct Goal {
    int foe = nobody;
    Vec2 place{};

    bool operator==(const Goal&) const = default;
};

// What a bot carries from one tick to the next.
struct BotState {
    Vec2 steer{};
    Tick decides_at = 0;
    double standoff = 0;
    double cycle_offset_s = 0;
    // 1 or -1: which way round it circles.
    double spin = 1;
    int foe = nobody;
    bool saves_for_bomb = false;
    Tick asks_at = 0;
    // Identifies the bot's last question to the advisor.
    int revision = 0;
    Goal advised;
    Tick advised_until = 0;

    bool operator==(const BotState&) const = default;
};

struct Ship {
    bool alive = false;
    Vec2 position{};
    // Where this tick's move began.
    Vec2 previous{};
    Vec2 velocity{};
    double facing = 0;
    bool thrusting = false;
    double charge = 1;
    double gun_cooldown_s = 0;
    std::optional<Tick> touched_at;
    int touched_by = nobody;
    std::optional<Tick> bumped_at;
    BotState bot;

    bool operator==(const Ship&) const = default;
};

struct Seat {
    Pilot pilot;
    // The pilot that takes over when the next round begins.
    Pilot next_pilot;
    // The team, or the seat's own number in a free-for-all.
    int side = 0;
    Ship ship;
    // The goals offered in the bot's last question.
    std::vector<Goal> goals;
    int pulses = 0;
    int unforced_deaths = 0;

    bool operator==(const Seat&) const = default;
};

struct Bullet {
    Cell id = 0;
    int seat = 0;
    Vec2 position{};
    Vec2 velocity{};
    double power = 1;
    double homing = 1;
    Tick expires_at = 0;
    Tick homes_from = 0;
    // Only a deflected bullet can hit the ship that fired it.
    bool deflected = false;
    bool spent = false;

    bool operator==(const Bullet&) const = default;
};

struct Bomb {
    Cell id = 0;
    int seat = 0;
    Vec2 position{};
    Tick dropped_at = 0;
    SeatSet armed = 0;
    bool triggered = false;

    bool operator==(const Bomb&) const = default;
};

struct Meteor {
    Cell id = 0;
    // It was at `origin` at the tick `since`.
    Vec2 origin{};
    Vec2 velocity{};
    Tick since = 0;
    double radius = 0;
    bool spent = false;

    Vec2 position(Tick now) const { return origin + velocity * ((now - since) * tick_s); }
    bool operator==(const Meteor&) const = default;
};

struct Arena {
    const Dials* dials = nullptr;
    bool teams = false;
    bool is_advised = false;
    std::optional<int> meteor_period_ticks;
    std::optional<int> sudden_death_after_ticks;

    Random random;
    Tick tick = 0;
    int round = 0;
    Stage stage = Stage::countdown;
    // Ticks since the stage began.
    int stage_ticks = 0;
    int winner = nobody;
    // Indexed by side.
    std::array<int, seat_count> scores{};
    double spawn_angle = 0;

    double hole_radius = 0;
    SuddenDeath sudden_death = SuddenDeath::none;
    double sudden_death_rate = 1;

    std::array<Seat, seat_count> seats{};
    // Each list is sorted by id.
    std::vector<Bullet> bullets;
    std::vector<Bomb> bombs;
    std::vector<Meteor> meteors;
    Cell next_id = 0;

    // Events that the Match has not collected yet.
    std::vector<Event> events;

    bool operator==(const Arena&) const = default;
};

// An input, and the aim override that only a bot may use.
struct ShipControls {
    Input input;
    std::optional<double> aim;
};

using ControlsBySeat = std::array<ShipControls, seat_count>;

inline void emit_event(Arena& arena, EventKind kind, Vec2 where = {}, int subject = nobody,
                       int cause = nobody) {
    arena.events.push_back(
        {arena.tick, static_cast<Cell>(kind), to_cells(where.x), to_cells(where.y), subject, cause});
}

inline bool is_foe(const Arena& arena, int seat, int other) {
    return arena.seats[other].ship.alive && arena.seats[other].side != arena.seats[seat].side;
}

}  // namespace periapsis::black_hole
