#include "server/games/black_hole/weapons.h"

#include "tests/server/games/black_hole/field.h"

namespace periapsis::black_hole {
namespace {

TEST_CASE("a pulse or a bomb takes the whole charge, and the next must wait 4.5 s") {
    for (const std::uint32_t first : {fire_button, bomb_button}) {
        for (const std::uint32_t second : {fire_button, bomb_button}) {
            StillField field;
            const auto uses = [&] {
                return field.count(EventKind::pulse) + field.count(EventKind::bomb_dropped);
            };
            field.press(0, first);
            CHECK(field.ship(0).charge == 0);
            field.run(268);
            field.press(0, second);
            CHECK(uses() == 1);
            field.press(0, second);
            CHECK(uses() == 2);
        }
    }
}

TEST_CASE("one charge does not buy both a bomb and a pulse") {
    StillField field;
    field.press(0, fire_button | bomb_button);
    CHECK(field.count(EventKind::pulse) + field.count(EventKind::bomb_dropped) == 1);
}

TEST_CASE("holding fire sends no pulse") {
    StillField field;
    field.inputs[0].held = fire_button;
    field.run(10);
    CHECK(field.ship(0).charge == 1);
}

TEST_CASE("a pulse kicks 2000 px/s at point-blank, falling by the power 1.7 to 12% at 340 px") {
    for (const double gap : {40.0, 170.0, 339.0, 341.0}) {
        CAPTURE(gap);
        StillField field;
        field.dials.max_speed = 3000;
        field.place(0, {0, 200});
        field.place(1, {gap, 200});
        field.press(0, fire_button);
        const double kick = gap > 340 ? 0 : 2000 * (0.12 + 0.88 * std::pow(1 - gap / 340, 1.7));
        CHECK(field.ship(1).velocity.x == about(kick));
        CHECK(length(field.ship(0).velocity) == 0);
    }
}

TEST_CASE("a pulse pushes a team-mate too, and no faster than top speed") {
    StillField field({"pulse", "pulse", "pulse"}, {{"format", "teams"}});
    field.place(0, {0, 200});
    field.place(2, {40, 200});
    field.press(0, fire_button);
    CHECK(field.ship(2).velocity.x == about(760));
}

TEST_CASE("a bomb stays where it was dropped, and goes off by itself after 30 s") {
    StillField field;
    field.place(0, {0, 200}, {5, 0});
    field.press(0, bomb_button);
    field.run(1799);
    REQUIRE(field.arena.bombs.size() == 1);
    CHECK(distance(field.arena.bombs[0].position, Vec2(0, 200)) == 0);
    field.run();
    CHECK(field.arena.bombs.empty());
    CHECK(field.count(EventKind::blast) == 1);
}

TEST_CASE("a bomb arms for each player once they have been 90 px from it") {
    for (const int seat : {0, 1}) {
        for (const double gap : {89.0, 91.0}) {
            StillField field;
            field.place(seat, {0, 200});
            field.place(1 - seat, {-50, 200});
            field.press(0, bomb_button);
            const Vec2 bomb = field.arena.bombs.at(0).position;
            field.place(1 - seat, {-400, 0});
            field.place(seat, bomb + Vec2(gap, 0));
            field.run(60);
            field.place(seat, bomb);
            field.run();
            CHECK(field.count(EventKind::blast) == (gap > 90 ? 1 : 0));
        }
    }
}

TEST_CASE("nothing sets a bomb off in its first 0.5 s") {
    StillField field;
    field.place(0, {0, 200});
    field.press(0, bomb_button);
    field.place(0, {-400, 0});
    field.place(1, {10, 200});
    field.run(29);
    CHECK(field.count(EventKind::blast) == 0);
    field.run();
    CHECK(field.count(EventKind::blast) == 1);
}

TEST_CASE("a ship sets an armed bomb off within 30 px") {
    StillField field;
    field.add_bomb({0, 200});
    field.place(1, {31, 200});
    field.run();
    CHECK(field.count(EventKind::blast) == 0);
    field.place(1, {29, 200});
    field.run();
    CHECK(field.count(EventKind::blast) == 1);
    CHECK(field.ship(1).velocity.x == about(760));
}

TEST_CASE("a pulse sets a bomb off within 240 px, if it is armed for that player") {
    const auto blasts = [](double gap, SeatSet armed) {
        StillField field;
        field.place(0, {0, 200});
        field.add_bomb({gap, 200}, armed);
        field.press(0, fire_button);
        return field.count(EventKind::blast);
    };
    CHECK(blasts(239, 0b11) == 1);
    CHECK(blasts(241, 0b11) == 0);
    CHECK(blasts(50, 0b10) == 0);
}

TEST_CASE("a blast kicks even its planter: 2000 px/s within 30 px, then 30 / d of that as far as 150 px") {
    const auto kick_at = [](double gap) {
        StillField field;
        field.dials.max_speed = 3000;
        field.place(0, {gap, 200});
        field.add_bomb({0, 200}).triggered = true;
        field.run();
        return field.ship(0).velocity.x;
    };
    CHECK(kick_at(10) == about(2000));
    CHECK(kick_at(30) == about(2000));
    CHECK(kick_at(60) == about(1000));
    CHECK(kick_at(150) == about(400));
    CHECK(kick_at(151) == 0);
}

TEST_CASE("the hole swallows a bomb without a blast") {
    StillField field;
    field.add_bomb({13, 0});
    field.run(30);
    CHECK(field.arena.bombs.size() == 1);
    field.run(15);
    CHECK(field.arena.bombs.empty());
    CHECK(field.count(EventKind::blast) == 0);
}

TEST_CASE("the mini-gun fires 10 shots a second while fire is held") {
    StillField field({"gun", "pulse"});
    field.inputs[0].held = fire_button;
    field.run(60);
    CHECK(field.count(EventKind::shot) == 10);
    field.run();
    CHECK(field.count(EventKind::shot) == 11);
    field.inputs[0].held = 0;
    field.run(60);
    CHECK(field.count(EventKind::shot) == 11);
}

TEST_CASE("a full charge is 20 shots") {
    StillField field({"gun", "pulse"});
    field.dials.recharge_s = 1e6;
    field.inputs[0].held = fire_button;
    field.run(300);
    CHECK(field.count(EventKind::shot) == 20);
}

TEST_CASE("a single shot puts the bomb out of reach until its charge is back") {
    StillField field({"gun", "pulse"});
    field.press(0, fire_button);
    CHECK(field.ship(0).charge == about(0.95));
    CHECK(field.count(EventKind::pulse) == 0);
    field.run(12);
    field.press(0, bomb_button);
    CHECK(field.arena.bombs.empty());
    field.press(0, bomb_button);
    CHECK(field.arena.bombs.size() == 1);
}

TEST_CASE("a bullet leaves the nose at 900 px/s along the facing") {
    StillField field({"gun", "pulse"});
    field.place(0, {-300, 0});
    field.ship(0).facing = pi / 2;
    field.press(0, fire_button);
    const Bullet& bullet = field.arena.bullets.at(0);
    CHECK(distance(bullet.velocity, Vec2(0, 900)) == about(0));
    CHECK(distance(bullet.position, Vec2(-300, 16 + 15)) == about(0));
}

TEST_CASE("nothing moves or fires in the 3 s countdown") {
    Field field(setup_for({"pulse", "gun", "pulse", "level3"}));
    const auto before = field.arena.seats;
    for (int tick = 0; tick < 180; ++tick) {
        REQUIRE(field.arena.stage == Stage::countdown);
        field.inputs = {Input{{1, 0}, fire_button, fire_button}, Input{{0, 1}, fire_button, fire_button},
                        Input{{1, 1}, bomb_button, bomb_button}};
        field.run();
    }
    CHECK(field.arena.stage == Stage::play);
    CHECK(field.arena.seats == before);
    CHECK(field.arena.hole_radius == 12);
    CHECK(field.count(EventKind::fight) == 1);
    CHECK(field.arena.events.size() == 1);
}

}  // namespace
}  // namespace periapsis::black_hole
