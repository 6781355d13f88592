#include "server/games/wave_defence/attacks.h"
#include "server/games/wave_defence/maps.h"
#include "tests/server/games/wave_defence/yard.h"

namespace periapsis::wave_defence {
namespace {

TEST_CASE("each robot has its health, speed and radius") {
    struct Figures {
        RobotKind kind;
        double health, speed, radius;
    };
    using enum RobotKind;
    for (const Figures& figures : std::vector<Figures>{{chaser, 2, 150, 14},
                                                       {shooter, 3, 110, 15},
                                                       {splitter, 8, 70, 22},
                                                       {dasher, 3, 120, 15},
                                                       {tank, 16, 55, 26},
                                                       {splinter, 1, 230, 8},
                                                       {sentinel, 150, 45, 56}}) {
        Yard yard;
        const Vec2 from = yard.add(figures.kind, {-700, 0}).position;
        yard.play();
        CHECK(yard.robot().health == figures.health);
        CHECK(yard.robot().radius == figures.radius);
        CHECK(distance(from, yard.robot().position) * 60 == about(figures.speed));
    }
}

TEST_CASE("speed and fire rate rise 3% a wave until wave 15") {
    for (const auto& [wave, factor] : {std::pair(2, 1.03), {14, 1.39}, {15, 1.42}, {16, 1.42}}) {
        Yard yard(setup_for(1, wave));
        yard.add(RobotKind::shooter, {320, 0});
        yard.play();
        CHECK(length(yard.robot().velocity) == about(110 * factor));
        CHECK(yard.robot().ready_at - yard.run.tick == std::lround(132 / factor));
    }
    CHECK(pace(Outing(setup_for(1, 1, "easy")).run) == about(0.85));
    CHECK(pace(Outing(setup_for(1, 1, "hard")).run) == about(1.15));
}

TEST_CASE("health compounds by 7% a wave after wave 10, and each Sentinel has 75 more") {
    const auto health = [](RobotKind kind, int wave) {
        return Yard(setup_for(1, wave)).add(kind, {300, 0}).health;
    };
    CHECK(health(RobotKind::chaser, 10) == 2);
    CHECK(health(RobotKind::chaser, 12) == about(2 * 1.07 * 1.07));
    CHECK(health(RobotKind::sentinel, 5) == 150);
    CHECK(health(RobotKind::sentinel, 15) == 300);
}

TEST_CASE_FIXTURE(Yard, "a chaser finds its way round a wall, rams and breaks up") {
    drone().position = {1100, 250};
    add(RobotKind::chaser, {250, 0});
    play_until([this] { return run.robots.empty(); });
    CHECK(record().health == 4);
    CHECK(record().score == 0);
}

TEST_CASE_FIXTURE(Yard, "a shooter circles at 320, charges for 0.6 s and fires at 260 every 2.2 s") {
    protect();
    drone().position = {500, 600};
    add(RobotKind::shooter, {320, 0});
    play();
    CHECK(robot().tell == Tell::charging);
    CHECK(play_until([this] { return run.next_bolt == 1; }) == 36);
    CHECK(run.bolts.at(0).flight.speed == 260);
    CHECK(play_until([this] { return run.next_bolt == 2; }) == 132);
    CHECK(std::abs(distance(robot().position, drone().position) - 320) < 5);
    CHECK(std::abs(robot().position.y - 600) > 200);
}

TEST_CASE_FIXTURE(Yard, "a splitter bursts into three splinters") {
    damage_robot(run, add(RobotKind::splitter, {300, 0}), 8, 0);
    play();
    CHECK(std::ranges::count(run.robots, RobotKind::splinter, &Robot::kind) == 3);
    CHECK(run.robots.size() == 3);
    CHECK(record().score == 30);
}

TEST_CASE_FIXTURE(Yard, "a dasher shows its line for 0.7 s, then keeps to it at 700 for 0.55 s") {
    const Vec2 from = add(RobotKind::dasher, {300, 0}).position;
    play();
    drone().position.y += 100;
    play(41);
    CHECK(robot().tell == Tell::charging);
    CHECK(robot().position == from);
    play(33);
    CHECK(robot().tell == Tell::attacking);
    CHECK(distance(robot().position, from - Vec2(385, 0)) == about(0));
    play();
    CHECK(robot().tell == Tell::none);
}

TEST_CASE_FIXTURE(Yard, "a tank fires three bolts 15° apart every 3 s") {
    add(RobotKind::tank, {-230, 0});
    play_until([this] { return !run.bolts.empty(); });
    REQUIRE(run.bolts.size() == 3);
    for (int ray = 0; ray < 3; ++ray) CHECK(run.bolts[ray].flight.angle == about(radians(15 * (ray - 1))));
    CHECK(play_until([this] { return run.next_bolt == 6; }) == 180);
}

TEST_CASE_FIXTURE(Yard, "the Sentinel fires a ring, streams a spiral, then lets out robots") {
    protect();
    add(RobotKind::sentinel, {-200, 0});
    play_until([this] { return robot().attacks == 1; });
    REQUIRE(run.bolts.size() == 20);
    CHECK(run.bolts[1].flight.angle - run.bolts[0].flight.angle == about(radians(18)));
    play_until([this] { return robot().tell == Tell::attacking; });
    CHECK(play_until([this] { return robot().attacks == 2; }) == 180);
    CHECK(run.next_bolt > 20 + 40);
    CHECK(run.bolts.back().flight.angle - run.bolts.end()[-3].flight.angle == about(radians(14)));
    play_until([this] { return robot().attacks == 3; });
    CHECK(std::ranges::count(run.robots, RobotKind::chaser, &Robot::kind) == 3);
}

TEST_CASE("a shot leads by k · v · d / s, where k grows from 0 to 0.5, plus 0.1 on Hard") {
    const auto lead = [](int wave, const char* difficulty) {
        Yard yard(setup_for(1, wave, difficulty));
        yard.drone().velocity = {0, 100};
        return (aim_point(yard.run, Yard::middle + Vec2(520, 0), yard.drone()) - Yard::middle).y /
               (100 * 520.0 / 260);
    };
    CHECK(lead(2, "normal") == about(0));
    CHECK(lead(7, "normal") == about(0.25));
    CHECK(lead(12, "easy") == about(0.5));
    CHECK(lead(40, "normal") == about(0.5));
    CHECK(lead(1, "hard") == about(0.1));
    CHECK(lead(40, "hard") == about(0.6));
}

TEST_CASE("a robot starts an attack only on its target's screen, and with no wall between") {
    for (const RobotKind kind :
         {RobotKind::shooter, RobotKind::dasher, RobotKind::tank, RobotKind::sentinel}) {
        const auto attacks = [kind](Vec2 offset, Vec2 drone = Yard::middle) {
            Yard yard;
            yard.root_robots();
            yard.drone().position = drone;
            yard.add(kind, offset);
            yard.play(20);
            return yard.robot().tell != Tell::none;
        };
        CHECK(attacks({0, 359}));
        CHECK_FALSE(attacks({0, 361}));
        // A dash would fall short from there.
        CHECK(attacks({639, 0}) == (kind != RobotKind::dasher));
        CHECK_FALSE(attacks({641, 0}));
        CHECK_FALSE(attacks({250, 0}, {1100, 250}));
    }
}

TEST_CASE_FIXTURE(Yard,
                  "the field counts 1 straight and √2 aslant to the nearest drone, and cuts no corner") {
    FlowField field(1);
    field.rebuild(map, std::array{map.tile_at({1175, 375}), map.tile_at({125, 125})});
    const auto cost = [&](double x, double y) { return field.distance(map.tile_at({x, y})); };
    CHECK(cost(1125, 375) == 1);
    CHECK(cost(1125, 325) == about(std::sqrt(2)));
    CHECK(cost(1225, 425) == 2);
    CHECK(cost(1275, 375) == 4);
    CHECK(std::isinf(cost(1225, 375)));
    CHECK(cost(125, 275) == 3);
    CHECK(field.direction({1275, 375}) == Vec2(0, 1));
}

TEST_CASE("robots follow a field that starts from every living drone") {
    Yard yard(setup_for(3));
    yard.drone(2).alive = false;
    yard.add(RobotKind::chaser, {600, 0});
    yard.play();
    for (int seat = 0; seat < 3; ++seat)
        CHECK(yard.run.field.distance(yard.map.tile_at(yard.drone(seat).position)) == (seat < 2 ? 0 : 2));
}

TEST_CASE("every layout is 1800 by 1200, and connected for the smallest robot and the largest") {
    CHECK(layouts().size() >= 5);
    for (const Map& map : layouts()) {
        CHECK(map.size() == Vec2(1800, 1200));
        for (const int clearance : {1, 2}) {
            FlowField field(clearance);
            field.rebuild(map, std::array{map.tile_at(map.size() / 2.0)});
            int cut_off = 0;
            for (int tile = 0; tile < map.tile_count(); ++tile)
                cut_off += map.clearance(tile) >= clearance && std::isinf(field.distance(tile)) ? 1 : 0;
            CHECK(cut_off == 0);
        }
        for (const Vec2 pad : map.pads()) {
            Yard yard;
            yard.run.map = &map;
            yard.add(RobotKind::sentinel, pad - Yard::middle);
            CHECK(yard.robot().position == pad);
            yard.play_until([&yard] { return yard.robot().tell == Tell::charging; });
        }
    }
}

}  // namespace
}  // namespace periapsis::wave_defence
