// What a tactical robot can come to know, and what it cannot.
#include "server/games/wave_defence/drones.h"
#include "tests/server/games/wave_defence/hunting_ground.h"

namespace periapsis::wave_defence {
namespace {

TEST_CASE("moving a drone that no robot sees or hears changes no robot's plan") {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        INFO("seed ", seed);
        Outing outing(with_options(setup_for(1, 1, "normal", seed), "beacons", "tactical"));
        outing.protect();
        // Long enough for an alarm, so that there is a hunt to be disturbed.
        outing.drone().position = outing.run.robots.front().position + Vec2(100, 0);
        outing.play(90);

        // Two places off the map, out of everyone's sight; a drone that is still makes no sound.
        std::array runs{outing.run, outing.run};
        for (int tick = 0; tick < 20 * ticks_per_second; ++tick) {
            for (std::size_t index = 0; index < runs.size(); ++index) {
                runs[index].seats[0].drone.position = index == 0 ? Vec2(-2000, 300) : Vec2(3000, 9000);
                run_robot_ai(runs[index]);
                for (Robot& robot : runs[index].robots) {
                    robot.position = runs[index].map->nearest_free_spot(
                        robot.position + robot.velocity * tick_s, robot.radius);
                }
                ++runs[index].tick;
            }
        }
        CHECK(std::ranges::count(runs[0].ai.minds, Alert::searching, &Mind::alert) > 0);
        CHECK(runs[0].ai.minds == runs[1].ai.minds);
        CHECK(runs[0].robots == runs[1].robots);
    }
}

TEST_CASE("robots behind a wall patrol the same way wherever the drone hides") {
    const auto minds_with_drone_at = [](Vec2 place) {
        HuntingGround ground(HuntingGround::divided());
        for (const RobotKind kind : {RobotKind::chaser, RobotKind::shooter, RobotKind::tank})
            ground.add(kind, {500, 0});
        ground.drone().position = place;
        ground.play(30 * ticks_per_second);
        REQUIRE(ground.mind().revision > 5);
        return ground.run.ai.minds;
    };
    CHECK(minds_with_drone_at({900, 600}) == minds_with_drone_at({100, 100}));
}

TEST_CASE("a robot looks every 0.2 s, and sees 600 from within the drone's screen") {
    HuntingGround ground;
    ground.root_robots();
    ground.dials.radio_radius = 0;
    for (const Vec2 offset : {Vec2(599, 0), Vec2(-601, 0), Vec2(0, 361)})
        ground.add(RobotKind::chaser, offset);
    ground.play(12);
    REQUIRE(ground.contact());
    const Tick first = ground.contact()->seen_at;
    ground.play_until([&] { return ground.contact()->seen_at != first; });
    CHECK(ground.contact()->seen_at - first == 12);
    CHECK_FALSE(ground.contact(1));
    CHECK_FALSE(ground.contact(2));
}

TEST_CASE("only a Stomper sees over a wall") {
    HuntingGround ground(HuntingGround::divided());
    ground.root_robots();
    ground.dials.radio_radius = 0;
    ground.add(RobotKind::shooter, {200, 0});
    ground.add(RobotKind::stomper, {259, 0});
    ground.add(RobotKind::stomper, {250, 100});
    ground.play(12);
    CHECK_FALSE(ground.contact(0));
    CHECK(ground.contact(1));
    CHECK_FALSE(ground.contact(2));
}

TEST_CASE("a sighting is remembered for 38 s") {
    HuntingGround ground;
    ground.root_robots();
    ground.add(RobotKind::chaser, {300, 0});
    ground.play(12);
    ground.blind_robots();
    const Tick seen_at = ground.contact()->seen_at;
    ground.play_until([&] { return !ground.contact(); });
    CHECK(ground.run.ai.clock - seen_at == 38 * 60 + 12);
}

TEST_CASE("a report reaches robots within the radius after the delay, and keeps its age") {
    HuntingGround ground(HuntingGround::divided());
    ground.root_robots();
    ground.dials.radio_radius = 800;
    for (const double x : {-200, 599, 660}) ground.add(RobotKind::chaser, {x, 0});
    ground.play();
    ground.play_until([&] { return ground.contact().has_value(); });
    const Tick seen_at = ground.run.ai.clock;
    CHECK(ground.play_until([&] { return ground.contact(1).has_value(); }) == 30);
    CHECK(ground.contact(1)->seen_at == seen_at);
    CHECK(ground.contact(1)->position == ground.drone().position);
    CHECK(ground.mind(1).knowledge.in_sight == 0);
    // One that was only told does not pass it on.
    ground.play(300);
    CHECK_FALSE(ground.contact(2));
}

TEST_CASE("a robot that sees a drone fall radios the news, and the hunt for it ends") {
    HuntingGround ground(HuntingGround::divided(), 2);
    ground.root_robots();
    ground.drone(1).position = {50, 1150};
    ground.add(RobotKind::chaser, {0, -200});
    ground.add(RobotKind::chaser, {500, 0});
    ground.play(90);
    REQUIRE(ground.mind(1).alert == Alert::attacking);
    hurt_drone(ground.run, 0, 100);
    ground.play(60);
    CHECK(ground.contact(1)->is_down);
    CHECK(ground.mind(1).alert == Alert::unaware);
}

TEST_CASE("a wall lets a quarter of a sound through") {
    const auto hears = [](std::vector<Wall> walls, double gap) {
        HuntingGround ground(std::move(walls));
        ground.dials.earshot[static_cast<std::size_t>(NoiseKind::shot)] = 800;
        ground.root_robots();
        ground.add(RobotKind::chaser, {gap, 0});
        ground.fire(pi);
        return ground.mind().knowledge.report_of(NoiseKind::shot, false).has_value();
    };
    CHECK(hears({}, 799));
    CHECK_FALSE(hears({}, 801));
    CHECK(hears(HuntingGround::divided(), 199));
    CHECK_FALSE(hears(HuntingGround::divided(), 201));
}

TEST_CASE("a sound gives a noisy bearing and range, from a generator of the listener's own") {
    HuntingGround ground;
    ground.root_robots();
    const Vec2 ear = ground.add(RobotKind::chaser, {800, 0}).position;
    std::vector<double> ranges;
    for (int shot = 0; shot < 20; ++shot) {
        ground.fire(pi);
        const Sound& sound = *ground.mind().knowledge.report_of(NoiseKind::shot, false);
        CHECK(std::abs(wrapped_gap(angle_of(sound.place - ear), pi)) <= radians(12));
        CHECK(std::abs(length(sound.place - ear) - 800) <= 160);
        ranges.push_back(length(sound.place - ear));
        ground.play(40);
    }
    CHECK(std::ranges::max(ranges) - std::ranges::min(ranges) > 100);
    HuntingGround quiet;
    quiet.add(RobotKind::chaser, {800, 0});
    quiet.root_robots();

    const Random shared = quiet.run.random;
    make_noise(quiet.run, {NoiseKind::blast, quiet.drone().position});
    run_robot_ai(quiet.run);
    CHECK(quiet.mind().knowledge.report_of(NoiseKind::blast, false));
    CHECK(quiet.run.random == shared);
}

TEST_CASE("engines, shots, impacts and blasts are heard: six reports at most, each for 10 s") {
    HuntingGround ground({{10, 10, 1, 4}});
    ground.protect();
    ground.dials.earshot.fill(5000);
    ground.add(RobotKind::chaser, {0, 400});
    ground.dials.robots[static_cast<std::size_t>(RobotKind::chaser)].speed = 0;
    ground.add(RobotKind::shooter, {100, 280});
    ground.inputs[0] = {.move = {0, -1}};
    ground.play(10);
    ground.inputs[0] = {.held = fire_button, .aim = Aim::pointer, .aim_angle = pi};
    for (int tick = 0; tick < 180; ++tick) {
        ground.inputs[0].move = {tick / 20 % 2 == 0 ? 1 : -1, 0};
        ground.play();
    }
    ground.inputs[0] = {};
    damage_robot(ground.run, ground.robot(1), 100, 0);
    ground.play(2);
    const auto reports = [&] {
        return std::ranges::count(ground.mind().knowledge.sounds, true, &std::optional<Sound>::has_value);
    };
    CHECK(reports() == 6);
    ground.play(595);
    CHECK(ground.mind().knowledge.report_of(NoiseKind::blast, false));
    ground.play(60);
    CHECK(reports() == 0);
}

TEST_CASE("an ally's sound is ignored; any other starts an investigation, and never an attack") {
    HuntingGround ground;
    ground.blind_robots();
    ground.add(RobotKind::shooter, {300, 0});
    ground.play();
    make_noise(ground.run, {NoiseKind::shot, ground.drone().position, 1, 77});
    ground.play(60);
    CHECK(ground.mind().knowledge.report_of(NoiseKind::shot, true));
    CHECK(ground.doing() == Manoeuvre::patrol);

    ground.protect();
    for (int second = 0; second < 8; ++second) {
        make_noise(ground.run, {NoiseKind::shot, ground.drone().position});
        ground.play(60);
        CHECK(ground.robot().tell == Tell::none);
        CHECK(ground.run.bolts.empty());
        if (second == 0) CHECK(ground.doing() == Manoeuvre::investigate);
    }
    CHECK(distance(ground.robot().position, ground.drone().position) < 150);
    CHECK_FALSE(ground.contact());
}

}  // namespace
}  // namespace periapsis::wave_defence
