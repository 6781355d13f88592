// An arena whose ships a test can place by hand, and step tick by tick.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "server/games/black_hole/game.h"
#include "server/games/black_hole/rounds.h"
#include "tests/support/matches.h"

namespace periapsis::black_hole {

// `who` is "pulse" or "gun" for a person with that weapon, or the name of a bot.
inline SeatSetup seat_for(const std::string& who, int seat) {
    SeatSetup setup{
        .use = SeatSetup::Use::bot, .bot = who, .options = default_options(game_info().seat_options, seat)};
    if (who == "off") setup.use = SeatSetup::Use::off;
    if (who == "pulse" || who == "gun") {
        setup.use = SeatSetup::Use::person;
        setup.bot = "level1";
        setup.occupant = seat + 1;
        setup.options["weapon"] = who;
    }
    return setup;
}

using Lineup = std::initializer_list<const char*>;

inline MatchSetup setup_for(Lineup lineup, const Options& options = {}, std::uint64_t seed = 1) {
    MatchSetup setup{.seed = seed, .options = default_options(game_info().options)};
    for (const auto& [key, value] : options) set_option(game_info().options, setup.options, key, value);
    for (int seat = 0; seat < seat_count; ++seat) {
        setup.seats.push_back(seat_for(seat < std::ssize(lineup) ? lineup.begin()[seat] : "off", seat));
    }
    return setup;
}

// A match at the start of its first countdown. Its events pile up, so that they can be counted.
struct Field {
    Dials dials;
    Arena arena;
    std::array<Input, seat_count> inputs{};

    explicit Field(const MatchSetup& setup) : arena(start(dials, setup)) {}
    // The arena points at `dials`.
    Field(const Field&) = delete;
    Field& operator=(const Field&) = delete;

    Ship& ship(int seat) { return arena.seats[seat].ship; }

    void place(int seat, Vec2 position, Vec2 velocity = {}) {
        ship(seat).position = ship(seat).previous = position;
        ship(seat).velocity = velocity;
    }

    void run(int ticks = 1) {
        for (int i = 0; i < ticks; ++i) {
            step(arena, inputs);
            for (Input& input : inputs) input.pressed = 0;
        }
    }

    void press(int seat, std::uint32_t button) {
        inputs[seat].pressed = button;
        run();
    }

    void run_until(Stage stage) {
        for (int i = 0; i < 60 * ticks_per_second && arena.stage != stage; ++i) run();
        REQUIRE(arena.stage == stage);
    }

    // Drops a ship into the hole.
    void sink(int seat) {
        place(seat, {1, 0});
        run();
    }

    Bomb& add_bomb(Vec2 position, SeatSet armed = 0b1111) {
        return arena.bombs.emplace_back(Bomb{.id = arena.next_id++, .position = position, .armed = armed});
    }

    // Fired by seat 0.
    Bullet& add_bullet(Vec2 position, Vec2 velocity) {
        return arena.bullets.emplace_back(Bullet{.id = arena.next_id++,
                                                 .position = position,
                                                 .velocity = velocity,
                                                 .expires_at = arena.tick + 72});
    }

    Meteor& add_meteor(Vec2 position, Vec2 velocity) {
        return arena.meteors.emplace_back(Meteor{.id = arena.next_id++,
                                                 .origin = position,
                                                 .velocity = velocity,
                                                 .since = arena.tick,
                                                 .radius = 10});
    }

    std::ptrdiff_t count(EventKind kind) const {
        return std::ranges::count(arena.events, static_cast<Cell>(kind), &Event::kind);
    }

    Event last(EventKind kind) const {
        Event found{.kind = -1};
        for (const Event& event : arena.events) {
            if (event.kind == static_cast<Cell>(kind)) found = event;
        }
        REQUIRE(found.kind != -1);
        return found;
    }
};

// A round in play with a ship parked in each corner. It has no gravity and no drag, so that a velocity shows
// one rule alone.
struct StillField : Field {
    explicit StillField(Lineup lineup = {"pulse", "pulse"}, const Options& options = {},
                        std::uint64_t seed = 1)
        : Field(setup_for(lineup, options, seed)) {
        dials.hole_strength = 0;
        dials.damping = 1;
        run_until(Stage::play);
        for (int seat = 0; seat < seat_count; ++seat) {
            place(seat, {seat % 2 == 0 ? -450 : 450, seat < 2 ? -280 : 280});
            ship(seat).facing = 0;
        }
    }

    void restore_gravity() { dials.hole_strength = Dials().hole_strength; }
};

}  // namespace periapsis::black_hole
