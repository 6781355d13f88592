// Whole runs from seeds: what must hold on every tick, and how far the pilot gets.
#include <cstdlib>

#include "server/tools/simulate.h"
#include "tests/server/games/wave_defence/yard.h"

namespace periapsis::wave_defence {
namespace {

constexpr int usual_runs = 200;
constexpr int waves_per_run = 4;
// The slowest robot walks the longest way in well under this.
constexpr Tick stall_ticks = 90 * ticks_per_second;
constexpr double slack = 1e-6;

enum class Habit { pilot, fidget, statue, hider };

// These two go by the walls' rectangles, and share no code with the map's grid.
bool is_clear(const Map& map, Vec2 centre, double radius) {
    const double least = radius - slack;
    const Vec2 room = glm::min(centre, map.size() - centre);
    return std::min(room.x, room.y) >= least && std::ranges::all_of(map.walls(), [&](const Wall& wall) {
               const Vec2 away = centre - glm::clamp(centre, wall.low(), wall.high());
               return dot(away, away) >= least * least;
           });
}

bool crosses_wall(const Map& map, Vec2 from, Vec2 to) {
    return std::ranges::any_of(map.walls(), [&](const Wall& wall) {
        const Vec2 half = (wall.high() - wall.low()) / 2.0 - slack;
        const Vec2 reach = (to - from) / 2.0;
        const Vec2 gap = from + reach - (wall.low() + wall.high()) / 2.0;
        const Vec2 across = perpendicular(reach);
        return std::abs(gap.x) < half.x + std::abs(reach.x) && std::abs(gap.y) < half.y + std::abs(reach.y) &&
               std::abs(dot(gap, across)) <= dot(half, glm::abs(across));
    });
}

class WallWatch {
public:
    // What is in a wall, or has gone through one since the last call; or empty.
    std::string_view offender(const Run& run) {
        const Map& map = *run.map;
        for (int seat = 0; seat < seat_count; ++seat) {
            const Drone& drone = run.seats[seat].drone;
            const Drone before = std::exchange(drones_[seat], drone);
            if (!drone.alive) continue;
            if (!is_clear(map, drone.position, run.dials->drone_radius)) return "a drone is in a wall";
            if (before.spawn_count == drone.spawn_count && crosses_wall(map, before.position, drone.position))
                return "a drone crossed a wall";
        }
        for (const Robot& robot : run.robots) {
            if (robot.is_airborne()) {
                robots_.erase(robot.id);
                continue;
            }
            if (!is_clear(map, robot.position, robot.radius)) return "a robot is in a wall";
            const auto before = robots_.try_emplace(robot.id, robot.position).first;
            if (crosses_wall(map, std::exchange(before->second, robot.position), robot.position))
                return "a robot crossed a wall";
        }
        for (const Pickup& pickup : run.pickups) {
            if (!is_clear(map, pickup.position, run.dials->pickup_radius)) return "a power-up is in a wall";
        }
        for (const Wreck& piece : run.wreckage) {
            if (!is_clear(map, piece.position, run.dials->wreck_radius)) return "wreckage is in a wall";
        }
        // A flight is fixed at its start, so one look covers all its ticks.
        const auto strays = [&](const Flight& flight) {
            return flight.since == run.tick &&
                   crosses_wall(map, flight.origin, flight.origin + flight.direction * flight.reach);
        };
        if (std::ranges::any_of(run.bullets, strays, &Bullet::flight)) return "a bullet crosses a wall";
        return std::ranges::any_of(run.bolts, strays, &Bolt::flight) ? "a bolt crosses a wall" : "";
    }

private:
    std::array<Drone, seat_count> drones_{};
    std::map<Cell, Vec2> robots_;
};

void act(Habit habit, Random& random, Input& input) {
    if (habit == Habit::fidget && random.chance(0.05)) {
        input = {heading(random.between(0, full_turn)), random.bits() % 4, 0,
                 static_cast<Aim>(random.below(4)), random.between(0, full_turn)};
    } else if (habit == Habit::hider) {
        // One course, held, ends in a corner of the arena or of a wall.
        if (input.move == Vec2(0)) input.move = heading(random.between(0, full_turn));
        input = {input.move, auto_fire_button, 0, Aim::keys, input.aim_angle + 0.05};
    }
}

void soak(std::uint64_t seed) {
    Random random(seed);
    const int players = 1 + random.below(seat_count);
    const int wave = 1 + random.below(random.chance(0.7) ? 12 : 50);
    MatchSetup setup = setup_for(players, wave, std::array{"easy", "normal", "hard"}[seed % 3], seed);
    if (seed % 2 == 1) setup = with_options(setup, "waves", "tactical");
    std::array<Habit, seat_count> habits{};
    for (int seat = 0; seat < players; ++seat) {
        habits[seat] = seed % 5 == 0 ? Habit::pilot : static_cast<Habit>(random.below(4));
        if (habits[seat] == Habit::pilot) setup.seats[seat] = {.use = SeatSetup::Use::bot, .bot = "pilot"};
    }
    Outing outing(setup);
    Run& run = outing.run;
    WallWatch watch;
    std::string_view fault;
    // Every event is progress: a hit taken, a robot destroyed or its power-up collected.
    Tick last_event = 0;
    while (fault.empty() && run.stage != Stage::over && run.wave < wave + waves_per_run) {
        for (int seat = 0; seat < players; ++seat) {
            act(habits[seat], random, outing.inputs[seat]);
            if (run.seats[seat].offer) choose_upgrade(run, seat, run.wave, random.below(3));
        }
        outing.play();
        if (!run.events.empty()) last_event = run.tick;
        run.events.clear();
        fault = run.tick - last_event > stall_ticks ? "the wave stalled" : watch.offender(run);
    }
    CHECK_MESSAGE(fault.empty(), std::string(fault), ": seed ", seed, ", wave ", run.wave, ", tick ",
                  run.tick);
}

TEST_CASE("soak: nothing enters or crosses a wall, and no wave stalls") {
    const char* asked = std::getenv("PERIAPSIS_SOAK_RUNS");
    const int runs = asked != nullptr ? std::stoi(asked) : usual_runs;
    REQUIRE(runs > 0);
    for (int seed = 0; seed < runs; ++seed) soak(seed);
}

// Notices a body that has kept to one spot for 10 s with no reason to.
class StuckWatch {
public:
    bool is_stuck(Cell id, Vec2 position, bool has_reason, Tick now) {
        auto& [place, since] = rests_.try_emplace(id, position, now).first->second;
        if (has_reason || distance(place, position) > 30) std::tie(place, since) = std::pair(position, now);
        return now - since >= 10 * ticks_per_second;
    }

private:
    std::map<Cell, std::pair<Vec2, Tick>> rests_;
};

std::string_view stuck_in(const Run& run, StuckWatch& watch) {
    for (const Robot& robot : run.robots) {
        // A tank stands to fire.
        if (watch.is_stuck(robot.id, robot.position, robot.sees_target || run.stage != Stage::fight,
                           run.tick))
            return "a robot is stuck";
    }
    for (int seat = 0; seat < seat_count; ++seat) {
        const Drone& drone = run.seats[seat].drone;
        const auto attends = [&](const Beacon& beacon) {
            return !beacon.is_blue && distance(beacon.position, drone.position) <= run.dials->beacon_radius;
        };
        const bool has_reason = !drone.alive || std::ranges::any_of(run.mission.beacons, attends);
        if (watch.is_stuck(-1 - seat, drone.position, has_reason, run.tick)) return "a pilot is stuck";
    }
    return "";
}

TEST_CASE(
    "soak: in 500 mazes every mission ends, no one is stuck for 10 s, and in 20 nothing enters a wall") {
    constexpr Tick longest_mission = 15 * 60 * ticks_per_second;
    for (int seed = 0; seed < 500; ++seed) {
        MatchSetup setup =
            with_options(setup_for(0, 1, "normal", seed), "beacons", seed % 3 == 0 ? "classic" : "tactical");
        std::fill_n(setup.seats.begin(), seed % 10 == 0 ? 2 + seed / 10 % 3 : 1,
                    SeatSetup{.use = SeatSetup::Use::bot});
        Outing outing(setup);
        Run& run = outing.run;
        WallWatch walls;
        StuckWatch stuck;
        std::string_view fault;
        while (fault.empty() && run.stage != Stage::over) {
            outing.play();
            run.events.clear();
            if (run.tick % 15 == 0)
                fault = run.tick > longest_mission ? "the mission goes on" : stuck_in(run, stuck);
            // Checking a maze's walls takes far longer than playing it.
            if (fault.empty() && seed < 20) fault = walls.offender(run);
        }
        CHECK_MESSAGE(fault.empty(), std::string(fault), ": seed ", seed, ", tick ", run.tick);
    }
}

TEST_CASE(
    "a lone pilot completes at least 80% of missions against classic robots, and 30 to 70% against "
    "tactical") {
    const auto game = make_game();
    const auto play = [&game](const char* robots, int matches) {
        return simulate(
            *game,
            {.bots = {"pilot"}, .options = {{"mode", "beacons"}, {"robots", robots}}, .matches = matches});
    };
    CHECK(average_of(figure_in(play("classic", 100), "completed_share")) >= 0.8);
    const double tactical = average_of(figure_in(play("tactical", 100), "completed_share"));
    CHECK(tactical >= 0.3);
    CHECK(tactical <= 0.7);
    CHECK(play("tactical", 3).state_hash == play("tactical", 3).state_hash);
}

TEST_CASE("a lone pilot's median is wave 8 to 20 on Normal, further on Easy and less far on Hard") {
    const auto game = make_game();
    const auto median_wave = [&game](const char* difficulty) {
        return average_of(figure_in(
            simulate(*game, {.bots = {"pilot"}, .options = {{"difficulty", difficulty}}, .matches = 30}),
            "median_wave"));
    };
    const double normal = median_wave("normal");
    CHECK(normal >= 8);
    CHECK(normal <= 20);
    CHECK(median_wave("easy") > normal);
    CHECK(median_wave("hard") < normal);
}

}  // namespace
}  // namespace periapsis::wave_defence
