// A run whose drones and robots a test can place, and step tick by tick.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>

#include "server/games/wave_defence/game.h"
#include "server/games/wave_defence/robots.h"
#include "server/games/wave_defence/upgrades.h"
#include "server/games/wave_defence/waves.h"
#include "tests/support/matches.h"

namespace periapsis::wave_defence {

inline SeatSetup person(int seat) {
    return {.use = SeatSetup::Use::person, .bot = "pilot", .occupant = static_cast<std::uint32_t>(seat + 1)};
}

inline MatchSetup setup_for(int people, int wave = 1, const char* difficulty = "normal",
                            std::uint64_t seed = 1) {
    MatchSetup setup{.seed = seed,
                     .options = {{"mode", "waves"},
                                 {"robots", "classic"},
                                 {"difficulty", difficulty},
                                 {"start_wave", std::to_string(wave)}}};
    for (int seat = 0; seat < seat_count; ++seat)
        setup.seats.push_back(seat < people ? person(seat) : SeatSetup{});
    return setup;
}

inline MatchSetup with_options(MatchSetup setup, const char* mode, const char* robots) {
    setup.options["mode"] = mode;
    setup.options["robots"] = robots;
    return setup;
}

// In the pause before its first wave. Its events pile up.
struct Outing {
    Dials dials;
    Run run;
    std::array<Input, seat_count> inputs{};

    explicit Outing(const MatchSetup& setup = setup_for(1)) : run(start(dials, setup)) {}
    // The run points at `dials`.
    Outing(const Outing&) = delete;
    Outing& operator=(const Outing&) = delete;

    Drone& drone(int seat = 0) { return run.seats[seat].drone; }
    Record& record(int seat = 0) { return run.seats[seat].record; }

    void play(int ticks = 1) {
        for (int tick = 0; tick < ticks; ++tick) step(run, inputs);
    }

    // Gives the ticks that it took.
    template <typename Condition>
    int play_until(Condition holds) {
        int ticks = 0;
        for (; ticks < 60 * ticks_per_second && !holds(); ++ticks) play();
        REQUIRE(holds());
        return ticks;
    }

    void clear_wave() {
        run.stage = Stage::fight;
        run.sent = run.wave_size;
        run.sentinel_is_due = false;
        run.robots.clear();
        run.pads.assign(run.pads.size(), {});
        play();
    }

    void protect() {
        for (Seat& seat : run.seats) seat.drone.protected_until = run.tick + 1'000'000;
    }
};

// A fight that never ends, with no pads, drops or upgrades. Its only wall spans x 1200-1250 and y 100-400.
struct Yard : Outing {
    static constexpr Vec2 middle{900, 600};
    Map map{{36, 24}, {{24, 2, 1, 6}}, {}};

    explicit Yard(const MatchSetup& setup = setup_for(1)) : Outing(setup) {
        dials.drop_chance = 0;
        run.map = &map;
        run.pads.clear();
        run.stage = Stage::fight;
        for (int seat = 0; seat < seat_count; ++seat) {
            record(seat).upgrades = {};
            record(seat).health = max_health(run, record(seat));
            drone(seat).position = middle + Vec2(0, 100 * seat);
        }
    }

    // Ready to attack, at an offset from the first drone.
    Robot& add(RobotKind kind, Vec2 offset) {
        add_robot(run, kind, drone().position + offset);
        run.robots.back().ready_at = 0;
        return run.robots.back();
    }
    Robot& robot(int index = 0) { return run.robots.at(index); }

    void root_robots() {
        for (RobotDials& figures : dials.robots) figures.speed = 0;
    }

    void gain(Upgrade upgrade) { apply_upgrade(run, record(), upgrade); }

    void take(Power power) {
        run.pickups.push_back({run.next_pickup++, drone().position, power, run.tick + 600});
        play();
    }

    void fire(double angle = 0) {
        inputs[0] = {.pressed = fire_button, .aim = Aim::pointer, .aim_angle = angle};
        play();
        inputs[0] = {};
    }
};

}  // namespace periapsis::wave_defence
