// The pilot on a mission, and autoplay.
#include "server/games/wave_defence/pilot.h"

#include "server/games/wave_defence/shots.h"
#include "tests/server/games/wave_defence/yard.h"

namespace periapsis::wave_defence {
namespace {

// The player's drone under autoplay, in a maze with no robots.
struct EmptyMaze : Outing {
    explicit EmptyMaze(std::uint64_t seed = 1)
        : Outing(with_options(setup_for(1, 1, "normal", seed), "beacons", "tactical")) {
        run.robots.clear();
        set_autoplay(run, 0, true);
    }

    const Pilot& pilot() const { return run.seats[0].pilot; }
};

TEST_CASE("the pilot keeps to one beacon until it is blue, even when another has come nearer") {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        EmptyMaze maze(seed);
        maze.play(30);
        const int first = maze.pilot().beacon;
        maze.drone().position = maze.run.mission.beacons[(first + 2) % beacon_count].position + Vec2(100, 0);
        int changes = 0;
        for (int beacon = first; maze.run.stage != Stage::over; maze.play()) {
            if (maze.pilot().beacon == beacon) continue;
            REQUIRE(maze.run.mission.beacons[std::exchange(beacon, maze.pilot().beacon)].is_blue);
            ++changes;
        }
        CHECK(changes == 4);
        CHECK(maze.run.mission.taken.front() == first);
    }
}

TEST_CASE("the pilot stops at no waypoint, and boosts on clear runs without hitting a wall") {
    EmptyMaze maze;
    maze.play(40);
    int boosts = 0;
    for (; maze.run.stage != Stage::over; maze.play()) {
        const Drone& drone = maze.drone();
        if (drone.boost_until == maze.run.tick + 30) {
            ++boosts;
            CHECK(length(drone.velocity) > 450);
        }
        const auto is_far = [&](const Beacon& beacon) {
            return distance(beacon.position, drone.position) > 100;
        };
        if (std::ranges::all_of(maze.run.mission.beacons, is_far)) REQUIRE(length(drone.velocity) > 100);
    }
    CHECK(boosts >= 3);
}

TEST_CASE("the pilot goes by what is on its screen") {
    const auto inputs_with_robot_at = [](Vec2 offset) {
        EmptyMaze maze;
        add_robot(maze.run, RobotKind::sentinel, maze.drone().position + offset);
        std::vector<Input> inputs;
        for (; maze.run.tick < 60; ++maze.run.tick) inputs.push_back(pilot_input(maze.run, 0));
        return inputs;
    };
    CHECK(inputs_with_robot_at({0, 600}) == inputs_with_robot_at({-900, 0}));
    CHECK(inputs_with_robot_at({0, 600}) != inputs_with_robot_at({0, 200}));
}

TEST_CASE("at a beacon, the pilot leaves its place for a threat, and not for a mere contact") {
    for (const auto& [kind, leaves] : {std::pair(RobotKind::tank, false), {RobotKind::chaser, true}}) {
        EmptyMaze maze;
        maze.dials.bullet_damage = 0;
        maze.dials.charge_s = 100;
        maze.play_until([&] { return std::ranges::any_of(maze.run.mission.beacons, &Beacon::is_charging); });
        add_robot(maze.run, kind, maze.drone().position, {0, 300});
        maze.play(90);
        const bool expected = leaves;
        CHECK(maze.pilot().manoeuvres == expected);
    }
}

TEST_CASE("the pilot guards a move against bolts up to 2.5 s ahead, and against wreckage") {
    const auto holds_still = [](double bolt_gap) {
        Yard yard;
        yard.dials.bolt_speed = 200;
        yard.dials.pilot_reaction_s = 0;
        fire_bolt(yard.run, yard.drone().position + Vec2(bolt_gap, 0), pi);
        return dodge_hazards(yard.run, yard.run.seats[0], {}) == Vec2(0);
    };
    CHECK_FALSE(holds_still(520));
    CHECK(holds_still(530));

    Yard yard;
    const Vec2 onward{1, 0};
    yard.run.wreckage = {{.position = yard.drone().position + Vec2(250, 0), .velocity = {-250, 0}}};
    CHECK(dodge_hazards(yard.run, yard.run.seats[0], onward) != onward);
    yard.run.wreckage[0].fades_at = 100;
    CHECK(dodge_hazards(yard.run, yard.run.seats[0], onward) == onward);
}

TEST_CASE("under autoplay a held control overrides only its own channel") {
    const Input pilots{
        .move = {1, 0}, .held = fire_button, .pressed = boost_button, .aim = Aim::pointer, .aim_angle = 1};
    CHECK(with_override(pilots, {}) == pilots);
    CHECK(with_override(pilots, {.move = {0, 1}}) == Input{{0, 1}, fire_button, 0, Aim::pointer, 1});
    CHECK(with_override(pilots, {.aim = Aim::keys, .aim_angle = 2}) ==
          Input{{1, 0}, fire_button, boost_button, Aim::keys, 2});
    CHECK(with_override({.move = {1, 0}}, {.held = fire_button}) == Input{{1, 0}, fire_button});
}

TEST_CASE("autoplay marks the run for good, and ends when it is switched off or its player goes") {
    EmptyMaze maze;
    maze.play(60);
    CHECK(length(maze.drone().velocity) > 0);
    set_autoplay(maze.run, 0, false);
    maze.play(30);
    CHECK(length(maze.drone().velocity) == 0);
    CHECK(maze.run.used_autoplay);

    set_autoplay(maze.run, 0, true);
    change_seat(maze.run, 0, person(1));
    CHECK_FALSE(maze.run.seats[0].autoplay);
}

}  // namespace
}  // namespace periapsis::wave_defence
