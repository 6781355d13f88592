#include "server/games/wave_defence/drones.h"

#include "server/games/wave_defence/shots.h"
#include "tests/server/games/wave_defence/yard.h"

namespace periapsis::wave_defence {
namespace {

int bullets_in_five_seconds(Yard& yard, std::uint32_t button = fire_button) {
    const Cell before = yard.run.next_bullet;
    yard.inputs[0].held = button;
    yard.play(300);
    return yard.run.next_bullet - before;
}

TEST_CASE("a drone gains 3000 units/s² up to 290 units/s, on a diagonal too") {
    for (const Vec2 move : {Vec2(1, 0), Vec2(1, -1)}) {
        Yard yard;
        yard.inputs[0].move = move;
        yard.play(5);
        CHECK(length(yard.drone().velocity) == about(250));
        yard.play();
        const Vec2 from = yard.drone().position;
        yard.play(30);
        CHECK(distance(from, yard.drone().position) == about(145));
    }
}

TEST_CASE_FIXTURE(Yard, "a drone brakes at 3600 units/s², and stops in about 0.08 s and 11 units") {
    drone().velocity = {290, 0};
    play(4);
    CHECK(drone().velocity.x == about(50));
    play();
    CHECK(drone().velocity.x == about(0));
    CHECK(drone().position.x - middle.x > 11);
    CHECK(drone().position.x - middle.x < 12);
}

TEST_CASE_FIXTURE(Yard, "a drone slides along a wall, and nothing is fast enough to cross one") {
    drone().position = {1180, 150};
    inputs[0].move = {1, 1};
    play(60);
    CHECK(drone().position.x == about(1186));
    CHECK(drone().position.y > 300);
    CHECK(map.slide({1100, 250}, {5000, 0}, 8).x == about(1192));
    CHECK(map.slide(middle, {-5000, 5000}, 14) == Vec2(14, 1186));
}

TEST_CASE_FIXTURE(Yard, "a bullet flies at 950 units/s along the aim") {
    fire(2);
    play(30);
    CHECK(distance(run.bullets.at(0).flight.position(run.tick), middle + heading(2) * 475.0) == about(0));
}

TEST_CASE("a bullet takes one health point from a robot that it touches") {
    for (const double aside : {25.9, 26.1}) {
        Yard yard;
        yard.root_robots();
        yard.add(RobotKind::splitter, {200, aside});
        yard.fire();
        yard.play(30);
        CHECK(yard.robot().health == (aside < 26 ? 7 : 8));
    }
}

TEST_CASE_FIXTURE(Yard, "the gun fires 6 shots a second") {
    SUBCASE("while the button is held") {
        CHECK(bullets_in_five_seconds(*this) == 30);
    }
    SUBCASE("with auto-fire") {
        CHECK(bullets_in_five_seconds(*this, auto_fire_button) == 30);
    }
    SUBCASE("or twice that with rapid fire") {
        take(Power::rapid_fire);
        CHECK(bullets_in_five_seconds(*this) == 60);
    }
    SUBCASE("and 12% more for each upgrade") {
        for (int level = 0; level < 5; ++level) gain(Upgrade::fire_rate);
        CHECK(bullets_in_five_seconds(*this) == 48);
    }
}

TEST_CASE("a drone has 6 health points on Easy, 5 on Normal and 4 on Hard") {
    CHECK(Outing(setup_for(1, 1, "easy")).record().health == 6);
    CHECK(Outing(setup_for(1, 1, "normal")).record().health == 5);
    CHECK(Outing(setup_for(1, 1, "hard")).record().health == 4);
}

TEST_CASE_FIXTURE(Yard, "a hit costs one point, and protects the drone for 1 s") {
    fire_bolt(run, middle + Vec2(100, 0), pi);
    play_until([this] { return run.bolts.empty(); });
    play(59);
    hurt_drone(run, 0);
    CHECK(record().health == 4);
    play();
    hurt_drone(run, 0);
    CHECK(record().health == 3);
}

TEST_CASE("keys lock on within 12°, a stick within 8°, and a pointer never") {
    const auto locks = [](Aim aim, double degrees, Vec2 from = Yard::middle, double gap = 300) {
        Yard yard;
        yard.drone().position = from;
        yard.add(RobotKind::chaser, heading(radians(degrees)) * gap);
        aim_drone(yard.run, yard.drone(), {.aim = aim});
        return yard.drone().aim == about(radians(degrees));
    };
    CHECK(locks(Aim::keys, 11.9));
    CHECK_FALSE(locks(Aim::keys, 12.1));
    CHECK(locks(Aim::stick, -7.9));
    CHECK_FALSE(locks(Aim::stick, -8.1));
    CHECK_FALSE(locks(Aim::pointer, 1));
    CHECK_FALSE(locks(Aim::keys, 5, {1000, 250}));
    CHECK_FALSE(locks(Aim::keys, 5, Yard::middle, 700));
}

TEST_CASE_FIXTURE(Yard, "lock-on aims ahead of a moving robot") {
    // A bullet takes 0.3 s to get there, in which the robot goes 33 sideways.
    add(RobotKind::shooter, {285, 0}).velocity = {0, 110};
    aim_drone(run, drone(), {.aim = Aim::keys});
    CHECK(drone().aim == about(std::atan2(33, 285)));
}

TEST_CASE("a power-up lasts 10 s, and the shield 7 s") {
    for (const Power power : {Power::rapid_fire, Power::spread_shot, Power::speed, Power::shield}) {
        Yard yard;
        yard.take(power);
        yard.play(power == Power::shield ? 419 : 599);
        CHECK(yard.drone().has(power, yard.run.tick));
        yard.play();
        CHECK_FALSE(yard.drone().has(power, yard.run.tick));
    }
}

TEST_CASE_FIXTURE(Yard, "one robot in ten drops a power-up, which lies for 10 s") {
    dials.drop_chance = Dials().drop_chance;
    for (int kill = 0; kill < 2000; ++kill) damage_robot(run, add(RobotKind::chaser, {300, 0}), 2, 0);
    remove_destroyed(run);
    play(599);
    CHECK(run.pickups.size() > 160);
    CHECK(run.pickups.size() < 240);
    play();
    CHECK(run.pickups.empty());
}

TEST_CASE_FIXTURE(Yard, "spread shot fans three bullets, and a twin barrel doubles them") {
    take(Power::spread_shot);
    fire();
    REQUIRE(run.bullets.size() == 3);
    for (int ray = 0; ray < 3; ++ray) CHECK(run.bullets[ray].flight.angle == about(radians(11 * (ray - 1))));
    play(10);
    gain(Upgrade::twin_barrel);
    fire();
    CHECK(run.bullets.size() == 3 + 6);
}

TEST_CASE_FIXTURE(Yard, "speed adds 35%, and thrusters 8%") {
    inputs[0].move = {-1, 0};
    take(Power::speed);
    play(10);
    CHECK(length(drone().velocity) == about(290 * 1.35));
    gain(Upgrade::thrusters);
    play(10);
    CHECK(length(drone().velocity) == about(290 * 1.35 * 1.08));
}

TEST_CASE_FIXTURE(Yard, "a shield stops all harm, and rams small robots only") {
    take(Power::shield);
    add(RobotKind::shooter, {20, 0});
    add(RobotKind::splitter, {-30, 0});
    play();
    CHECK(record().health == 5);
    CHECK(record().kills == 1);
    CHECK(robot().kind == RobotKind::splitter);
}

TEST_CASE_FIXTURE(Yard, "damage adds 20%, and piercing reaches one more robot") {
    root_robots();
    for (const double x : {100, 200, 300}) add(RobotKind::splitter, {x, 0});
    gain(Upgrade::damage);
    gain(Upgrade::piercing);
    fire();
    play(30);
    CHECK(robot(0).health == about(6.8));
    CHECK(robot(1).health == about(6.8));
    CHECK(robot(2).health == 8);
}

TEST_CASE_FIXTURE(Yard, "a wall stops a bullet, unless it ricochets") {
    drone().position = {1100, 250};
    fire();
    play(10);
    CHECK(run.bullets.empty());
    gain(Upgrade::ricochet);
    fire();
    play(10);
    CHECK(run.bullets.at(0).flight.direction.x == about(-1));
}

TEST_CASE_FIXTURE(Yard, "a magnet draws power-ups from 130 units") {
    gain(Upgrade::magnet);
    run.pickups = {{0, middle + Vec2(129, 0), Power::speed, 600},
                   {1, middle - Vec2(131, 0), Power::shield, 600}};
    play(60);
    CHECK(drone().has(Power::speed, run.tick));
    CHECK_FALSE(drone().has(Power::shield, run.tick));
}

TEST_CASE_FIXTURE(Yard, "armour adds a health point, and a repair restores them all") {
    record().health = 1;
    gain(Upgrade::armour);
    CHECK(record().health == 2);
    gain(Upgrade::repair);
    CHECK(record().health == 6);
}

TEST_CASE("bullets pass through team-mates") {
    Yard yard(setup_for(2));
    yard.fire(pi / 2);
    yard.play(20);
    CHECK(yard.run.bullets.at(0).flight.position(yard.run.tick).y > yard.drone(1).position.y);
    CHECK(yard.record(1).health == 5);
}

}  // namespace
}  // namespace periapsis::wave_defence
