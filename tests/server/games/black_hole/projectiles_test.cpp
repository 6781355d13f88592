#include <set>

#include "tests/server/games/black_hole/field.h"

namespace periapsis::black_hole {
namespace {

// How far a bullet of seat 0 turns in one tick with a ship at this distance and bearing.
double homing_turn(int target, double gap, double degrees) {
    StillField field({"gun", "pulse", "pulse"}, {{"format", "teams"}});
    const Vec2 start(100, 100);
    field.place(target, start + heading(radians(degrees)) * gap);
    field.add_bullet(start, {900, 0});
    field.run();
    return angle_of(field.arena.bullets.at(0).velocity);
}

TEST_CASE("a bullet lasts 1.2 s") {
    StillField field({"gun", "pulse"});
    field.dials.bullet_speed = 100;
    field.press(0, fire_button);
    field.run(71);
    CHECK(field.arena.bullets.size() == 1);
    field.run();
    CHECK(field.arena.bullets.empty());
}

TEST_CASE("a bullet ends at a wall or in the hole") {
    StillField field;
    field.add_bullet({480, 0}, {900, 0});
    field.add_bullet({-35, 0}, {900, 0});
    field.run();
    CHECK(field.arena.bullets.size() == 2);
    field.run();
    CHECK(field.arena.bullets.empty());
}

TEST_CASE("bullets fall as ships do, and meteors fly straight") {
    StillField field;
    field.restore_gravity();
    field.place(0, {0, -200});
    field.add_bullet({0, 200}, {900, 0});
    field.add_meteor({-200, 100}, {300, 0});
    field.run();
    CHECK(field.arena.bullets.at(0).velocity.y < 0);
    CHECK(field.arena.bullets.at(0).velocity.y == about(-field.ship(0).velocity.y));
    CHECK(field.arena.meteors.at(0).velocity.y == 0);
}

TEST_CASE("a bullet kicks only the first ship in its path, by 0.33 of 1000 px/s") {
    StillField field({"gun", "pulse", "pulse"});
    field.place(2, {50, 200});
    field.place(1, {90, 200});
    field.add_bullet({0, 200}, {9000, 0});
    field.run();
    CHECK(field.ship(2).velocity.x == about(330));
    CHECK(field.ship(1).velocity.x == 0);
    CHECK(field.arena.bullets.empty());
}

TEST_CASE("a bullet or meteor that would cross a whole ship in one tick still hits it") {
    const auto hits = [](bool is_bullet, double offset) {
        StillField field;
        field.dials.homing_rate = 0;
        field.place(1, {75, 200 + offset});
        if (is_bullet) field.add_bullet({0, 200}, {9000, 0});
        if (!is_bullet) field.add_meteor({0, 200}, {9000, 0});
        field.run();
        return field.ship(1).velocity.x > 0;
    };
    CHECK(hits(true, 15));
    CHECK_FALSE(hits(true, 17));
    CHECK(hits(false, 25));
    CHECK_FALSE(hits(false, 27));
}

TEST_CASE("a bullet homes at 3 rad/s on a foe within 220 px and 37.5° of its path") {
    CHECK(homing_turn(1, 219, 20) == about(3.0 / 60));
    CHECK(homing_turn(1, 221, 20) == 0);
    CHECK(homing_turn(1, 150, 37) == about(3.0 / 60));
    CHECK(homing_turn(1, 150, -37) == about(-3.0 / 60));
    CHECK(homing_turn(1, 150, 38) == 0);
    CHECK(homing_turn(1, 150, -38) == 0);
    CHECK(homing_turn(1, 150, 1) == about(radians(1)));
}

TEST_CASE("a bullet does not home on its own side") {
    CHECK(homing_turn(0, 150, 20) == 0);
    CHECK(homing_turn(2, 150, 20) == 0);
}

TEST_CASE("a bullet homes on a live bomb and sets it off") {
    StillField field;
    field.add_bomb({200, 230});
    field.add_bullet({0, 200}, {900, 0});
    field.run(20);
    CHECK(field.count(EventKind::blast) == 1);
}

TEST_CASE("a pulse or blast deflects a bullet by 900 px/s, with the falloff that ships feel") {
    StillField field;
    field.place(1, {0, 200});
    field.add_bullet({170, 200}, {0, -100});
    double share = 0.5;
    SUBCASE("pulse") {
        field.press(1, fire_button);
        share = 0.12 + 0.88 * std::pow(0.5, 1.7);
    }
    SUBCASE("blast") {
        field.arena.bullets[0].velocity = {};
        field.add_bomb({110, 200}).triggered = true;
        field.run();
    }
    CHECK(field.arena.bullets.at(0).velocity.x == about(900 * share));
}

TEST_CASE("a deflected bullet does not home for 0.25 s") {
    StillField field;
    field.place(1, {0, 200});
    field.add_bullet({100, 200}, {-400, 0});
    field.press(1, fire_button);
    field.place(1, {300, 250});
    field.run(14);
    CHECK(field.arena.bullets.at(0).velocity.y == 0);
    field.run();
    CHECK(field.arena.bullets.at(0).velocity.y > 0);
}

TEST_CASE("only a deflected bullet can hit the ship that fired it") {
    for (const bool deflected : {false, true}) {
        StillField field;
        field.place(0, {20, 200});
        field.add_bullet({0, 200}, {900, 0}).deflected = deflected;
        field.run();
        CHECK(field.count(EventKind::bullet_hit) == (deflected ? 1 : 0));
    }
}

TEST_CASE("meteors come never, or every 12, 7 or 4 s") {
    StillField calm;
    calm.run(1800);
    CHECK(calm.count(EventKind::meteor_volley) == 0);

    for (const auto& [amount, seconds] : {std::pair("low", 12), {"medium", 7}, {"high", 4}}) {
        StillField field({"pulse", "pulse"}, {{"meteors", amount}});
        field.dials.meteor_kick = 0;
        field.run(2 * seconds * 60 - 1);
        CHECK(field.count(EventKind::meteor_volley) == 1);
        field.run();
        CHECK(field.count(EventKind::meteor_volley) == 2);
    }
}

TEST_CASE("a volley is 3 to 5 meteors of radius 8 to 14 px, which enter from any edge at 220 to 340 px/s") {
    std::set<std::size_t> counts;
    std::set<std::pair<Cell, Cell>> edges;
    std::set<long> radii;
    std::set<long> tens_of_speed;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        StillField field({"pulse", "pulse"}, {{"meteors", "high"}}, seed);
        field.run(240);
        counts.insert(field.arena.meteors.size());
        const Event volley = field.last(EventKind::meteor_volley);
        edges.emplace(volley.x, volley.y);
        for (const Meteor& meteor : field.arena.meteors) {
            radii.insert(std::lround(meteor.radius));
            tens_of_speed.insert(std::lround(length(meteor.velocity) / 10));
            CHECK((std::abs(meteor.origin.x) > 500 || std::abs(meteor.origin.y) > 320));
            CHECK(dot(meteor.velocity, position_of(volley)) < 0);
        }
    }
    CHECK(counts == std::set<std::size_t>{3, 4, 5});
    CHECK(edges.size() == 4);
    CHECK(*radii.begin() == 8);
    CHECK(*radii.rbegin() == 14);
    CHECK(*tens_of_speed.begin() == 22);
    CHECK(*tens_of_speed.rbegin() == 34);
}

TEST_CASE("a meteor kicks a ship by 180 px/s, sets off a bomb, or leaves the field") {
    StillField field;
    field.place(0, {50, 200});
    field.add_meteor({0, 200}, {300, 0});
    field.add_bomb({-300, 0}, 0);
    field.add_meteor({-350, 0}, {300, 0});
    field.add_meteor({480, 0}, {300, 0});
    field.run(10);
    CHECK(field.ship(0).velocity.x == about(180));
    CHECK(field.count(EventKind::blast) == 1);
    CHECK(field.arena.meteors.empty());
}

TEST_CASE("a meteor feels 0.35 of a weapon's kick") {
    StillField field;
    field.add_meteor({170, 200}, {});
    double kick = 1000;
    SUBCASE("pulse") {
        field.place(0, {0, 200});
        field.inputs[0].pressed = fire_button;
        kick = 2000 * (0.12 + 0.88 * std::pow(0.5, 1.7));
    }
    SUBCASE("blast") {
        field.add_bomb({110, 200}).triggered = true;
    }
    SUBCASE("bullet") {
        field.add_bullet({150, 200}, {900, 0});
    }
    field.run();
    CHECK(field.arena.meteors.at(0).velocity.x == about(0.35 * kick));
}

}  // namespace
}  // namespace periapsis::black_hole
