#include "server/games/black_hole/flight.h"

#include "tests/server/games/black_hole/field.h"

namespace periapsis::black_hole {
namespace {

TEST_CASE("thrust is 950 px/s² in any direction, however hard the stick is pushed") {
    for (const Vec2 move : {Vec2(1, 0), Vec2(1, 1), Vec2(0, 40)}) {
        StillField field;
        field.inputs[0].move = move;
        field.run(6);
        CHECK(distance(field.ship(0).velocity, unit(move) * 95.0) == about(0));
    }
}

TEST_CASE("gravity equals thrust 95 px from the hole's edge, whatever the hole's size") {
    Field field(setup_for({"pulse", "pulse"}));
    CHECK(gravity_at(field.arena, {107, 0}).x == about(-950));
    CHECK(gravity_at(field.arena, {0, -214}).y == about(950.0 / 4));
    field.arena.hole_radius = 100;
    CHECK(gravity_at(field.arena, {195, 0}).x == about(-950));
}

TEST_CASE("full thrust escapes from just outside the capture ring, and not from just inside") {
    for (const double radius : {105.0, 109.0}) {
        StillField field;
        field.restore_gravity();
        field.place(0, {radius, 0});
        field.inputs[0].move = {1, 0};
        field.run(90);
        CHECK(field.ship(0).alive == (radius > 107));
    }
}

TEST_CASE("gravity is capped at 6000 px/s²") {
    const Field field(setup_for({"pulse", "pulse"}));
    CHECK(length(gravity_at(field.arena, {43, 0})) < 5900);
    CHECK(length(gravity_at(field.arena, {42, 0})) == about(6000));
    CHECK(length(gravity_at(field.arena, {0.001, 0})) == about(6000));
    CHECK(length(gravity_at(field.arena, {0, 0})) == 0);
}

TEST_CASE("a ship keeps 0.992 of its speed each tick") {
    StillField field;
    field.dials.damping = Dials().damping;
    field.place(0, {0, 200}, {100, 0});
    field.run(60);
    CHECK(field.ship(0).velocity.x == about(100 * std::pow(0.992, 60)));
}

TEST_CASE("top speed is 760 px/s") {
    StillField field;
    field.place(0, {0, 200}, {759, 0});
    field.place(1, {0, -200}, {761, 0});
    field.run();
    CHECK(field.ship(0).velocity.x == about(759));
    CHECK(field.ship(1).velocity.x == about(760));
}

TEST_CASE("the walls of the 1000 by 640 field return 0.7 of a ship's speed into them") {
    StillField field;
    field.place(0, {478, 0}, {300, 60});
    field.place(1, {0, -298}, {0, -300});
    field.run();
    CHECK(field.count(EventKind::bounce) == 0);
    field.run();
    CHECK(field.count(EventKind::bounce) == 2);
    CHECK(field.ship(0).position.x == about(484));
    CHECK(distance(field.ship(0).velocity, Vec2(-210, 60)) == about(0));
    CHECK(field.ship(1).position.y == about(-304));
    CHECK(field.ship(1).velocity.y == about(210));
}

TEST_CASE("ships meet within 32 px, and part with restitution 0.9 and twice the impulse") {
    StillField field;
    field.place(0, {0, 200}, {60, 0});
    field.place(1, {33.5, 200});
    field.run();
    CHECK(field.count(EventKind::bump) == 0);
    field.run();
    CHECK(field.count(EventKind::bump) == 1);
    CHECK(field.ship(0).velocity.x == about(60 - 114));
    CHECK(field.ship(1).velocity.x == about(114));
    CHECK(distance(field.ship(0).position, field.ship(1).position) == about(32));
}

TEST_CASE("ships on the very same spot are parted without a kick") {
    StillField field;
    field.place(0, {0, 200});
    field.place(1, {0, 200});
    field.run();
    CHECK(distance(field.ship(0).position, field.ship(1).position) == about(32));
    CHECK(length(field.ship(0).velocity) == 0);
}

TEST_CASE("the nose swings towards the thrust at 7 rad/s, the short way round") {
    StillField field;
    field.inputs[0].move = {0, 1};
    field.ship(1).facing = 3;
    field.inputs[1].move = heading(-2);
    field.run(6);
    CHECK(field.ship(0).facing == about(0.7));
    CHECK(field.ship(1).facing == about(3.7 - full_turn));
    field.run(10);
    CHECK(field.ship(0).facing == about(pi / 2));
}

TEST_CASE("a coasting ship faces its path only above 60 px/s") {
    StillField field;
    field.place(0, {-200, 0}, {0, 59});
    field.place(1, {200, 0}, {0, 61});
    field.run(20);
    CHECK(field.ship(0).facing == about(0));
    CHECK(field.ship(1).facing == about(pi / 2));
}

TEST_CASE("whatever the players do, ships stay in the field, under top speed and within their charge") {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        CAPTURE(seed);
        Field field(setup_for({"pulse", "gun", "pulse", "level3-gun"}, {{"meteors", "high"}}, seed));
        Random random(seed);
        bool is_lawful = true;
        for (int tick = 0; tick < 1200; ++tick) {
            if (tick % 5 == 0) {
                field.inputs[random.below(3)] = {
                    {random.between(-2, 2), random.between(-2, 2)}, random.bits(), random.bits()};
            }
            field.run();
            for (const Seat& seat : field.arena.seats) {
                const Ship& ship = seat.ship;
                is_lawful = is_lawful && std::abs(ship.position.x) <= 484 &&
                            std::abs(ship.position.y) <= 304 && length(ship.velocity) < 760.001 &&
                            ship.charge >= 0 && ship.charge <= 1;
            }
        }
        CHECK(is_lawful);
    }
}

}  // namespace
}  // namespace periapsis::black_hole
