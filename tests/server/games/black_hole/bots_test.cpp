#include "server/games/black_hole/bots.h"

#include <set>

#include "server/games/black_hole/steering.h"
#include "tests/server/games/black_hole/field.h"

namespace periapsis::black_hole {
namespace {

// A bot in seat 0 and a person in seat 1, pinned in place, so that only the bot's mind runs.
struct Duel : StillField {
    Duel(const char* bot, Vec2 position, Vec2 foe) : StillField({bot, "pulse"}) {
        place(0, position);
        place(1, foe);
    }

    ShipControls think() {
        ++arena.tick;
        ++arena.stage_ticks;
        return bot_controls(arena, 0);
    }

    // The share of its decisions in which it presses the button.
    double press_rate(std::uint32_t button) {
        constexpr int decisions = 3600;
        int presses = 0;
        for (int i = 0; i < decisions; ++i) {
            ship(0).bot.decides_at = 0;
            if (think().input.pressed == button) ++presses;
        }
        return static_cast<double>(presses) / decisions;
    }

    bool fires() { return think().input.held == fire_button; }
};

constexpr std::array pulse_bots{"level1", "level2", "level3"};
constexpr std::array gun_bots{"level1-gun", "level2-gun", "level3-gun"};

TEST_CASE("the three levels have the traits of the table") {
    const BotTraits traits;
    CHECK(traits.nav_margin == ByLevel{120, 134, 146});
    CHECK(traits.prediction_s == ByLevel{0.15, 0.34, 0.52});
    CHECK(traits.aggression_pad == ByLevel{50, 60, 0});
    CHECK(traits.pulse_gap == ByLevel{35, 10, -40});
    CHECK(traits.pulse_alignment == ByLevel{0.55, 0.30, -0.10});
    CHECK(traits.pulse_power == ByLevel{1, 1, 1});
    CHECK(traits.gun_min_range == ByLevel{0, 0, 0});
    CHECK(traits.gun_standoff == ByLevel{110, 80, 150});
}

TEST_CASE("the levels decide every 0.16, 0.09 and 0.05 s, to the nearest tick") {
    for (int level = 0; level < 3; ++level) {
        Duel duel(pulse_bots[level], {300, 0}, {-300, 0});
        duel.think();
        CHECK(duel.ship(0).bot.decides_at - duel.arena.tick == std::array{10U, 5U, 3U}[level]);
    }
}

TEST_CASE("the veto holds a bot 110, 114 or 118 px from the hole's edge") {
    for (int level = 0; level < 3; ++level) {
        const double limit = 12 + std::array{110, 114, 118}[level];
        Duel duel(pulse_bots[level], {limit + 1, 0}, {-300, 0});
        CHECK_FALSE(escape_thrust(duel.arena, duel.arena.seats[0]).has_value());
        duel.place(0, {limit - 1, 0});
        CHECK(escape_thrust(duel.arena, duel.arena.seats[0]).has_value());
    }
}

TEST_CASE("every bot obeys the veto on the very tick that it starts to fall") {
    for (const Choice& bot : game_info().bots) {
        CAPTURE(bot.value);
        Duel duel(bot.value.c_str(), {250, 0}, {-300, 0});
        duel.restore_gravity();
        duel.think();
        duel.ship(0).velocity = {-500, 0};
        CHECK(duel.think().input.move.x == about(1));
    }
}

TEST_CASE("pulse bots hunt for 35%, 68% and all of each 3 s cycle") {
    for (int level = 0; level < 3; ++level) {
        Duel duel(pulse_bots[level], {300, 0}, {250, 0});
        duel.dials.bots.pulse_chance = {1, 1, 1};
        std::vector<int> hunts;
        for (int tick = 0; tick < 360; ++tick) {
            duel.ship(0).bot.decides_at = 0;
            hunts.push_back(duel.think().input.pressed == fire_button ? 1 : 0);
        }
        CHECK(std::equal(hunts.begin(), hunts.begin() + 180, hunts.begin() + 180));
        const double share = static_cast<double>(std::ranges::count(hunts, 1)) / 360;
        CHECK(std::abs(share - std::array{0.35, 0.68, 1.0}[level]) < 0.01);
    }
}

TEST_CASE("a hunting bot takes 28%, 62% or all of its openings, within 45%, 72% or all of a pulse's reach") {
    for (int level = 0; level < 3; ++level) {
        const double range = 340 * std::array{0.45, 0.72, 1.0}[level];
        Duel duel(pulse_bots[level], {100 + range - 1, 0}, {100, 0});
        duel.dials.bots.pursuit = {1, 1, 1};
        CHECK(std::abs(duel.press_rate(fire_button) - std::array{0.28, 0.62, 1.0}[level]) < 0.03);
        duel.place(0, {100 + range + 1, 0});
        CHECK(duel.press_rate(fire_button) == 0);
    }
}

TEST_CASE("a bot does not pulse a foe away from the hole, and bombs in 0%, 10% or 40% of its chances") {
    for (int level = 0; level < 3; ++level) {
        Duel duel(pulse_bots[level], {200, 0}, {340, 0});
        duel.dials.bots.pursuit = {1, 1, 1};
        CHECK(duel.press_rate(fire_button) == 0);
        CHECK(std::abs(duel.press_rate(bomb_button) - std::array{0.0, 0.1, 0.4}[level]) < 0.03);
        duel.place(1, {410, 0});
        CHECK(duel.press_rate(bomb_button) == 0);
    }
}

TEST_CASE("a bot hunts the nearest foe, and never a team-mate") {
    StillField field({"level3", "pulse", "pulse", "pulse"}, {{"format", "teams"}});
    field.place(2, {-400, -280});
    field.place(3, {-450, 0});
    field.run();
    CHECK(field.ship(0).bot.foe == 3);
}

TEST_CASE("a wall pushes a bot inward within 75 px, and harder the nearer it is") {
    Duel duel("level3", {470, 0}, {-300, 0});
    CHECK(length(wall_push(duel.arena, {424, 244})) == 0);
    CHECK(wall_push(duel.arena, {426, 0}).x < 0);
    CHECK(wall_push(duel.arena, {0, -246}).y > 0);
    CHECK(wall_push(duel.arena, {470, 0}).x == about(-0.6));
    duel.think();
    duel.ship(0).bot.steer = {};
    CHECK(duel.think().input.move.x == about(-0.6));
}

TEST_CASE("gunners fire within 300, 450 and 450 px, with the nose within 0.70, 0.40 and 0.18 rad") {
    for (int level = 0; level < 3; ++level) {
        const double range = std::array{300, 450, 450}[level];
        const double tolerance = std::array{0.70, 0.40, 0.18}[level];
        Duel duel(gun_bots[level], {0, 200}, {range + 1, 200});
        CHECK_FALSE(duel.fires());
        duel.place(1, {range - 1, 200});
        duel.ship(0).facing = tolerance - 0.01;
        CHECK(duel.fires());
        duel.ship(0).facing = tolerance + 0.01;
        CHECK_FALSE(duel.fires());
    }
}

TEST_CASE("gunners lead the foe by 0, 0.06 and 0.16 s") {
    for (int level = 0; level < 3; ++level) {
        Duel duel(gun_bots[level], {0, 200}, {250, 200});
        duel.ship(1).velocity = {0, 250};
        CHECK(duel.think().aim.value_or(pi) == about(std::atan(std::array{0.0, 0.06, 0.16}[level])));
    }
}

TEST_CASE("gunners shoot at 0.75 power, 7, 3.75 and 1.4 times slower, in cones of 2.2, 1.2 and 0.1 rad") {
    for (int level = 0; level < 3; ++level) {
        Duel duel(gun_bots[level], {0, 200}, {250, 200});
        double widest = 0;
        bool is_stamped = true;
        for (int tick = 0; tick < 4200; ++tick) {
            duel.place(0, {0, 200});
            duel.ship(0).charge = 1;
            duel.run();
            for (const Bullet& bullet : duel.arena.bullets) {
                widest = std::max(widest, std::abs(angle_of(bullet.velocity)));
                is_stamped = is_stamped && bullet.power == 0.75 && bullet.homing == 1;
            }
            duel.arena.bullets.clear();
        }
        const double half_cone = std::array{2.2, 1.2, 0.1}[level] / 2;
        CHECK(is_stamped);
        CHECK(widest <= half_cone);
        CHECK(widest > 0.9 * half_cone);
        CHECK(std::abs(static_cast<double>(duel.count(EventKind::shot)) -
                       700 / std::array{7.0, 3.75, 1.4}[level]) <= 1);
    }
}

TEST_CASE("a gunner fires while it flees the hole") {
    Duel duel("level3-gun", {-120, 0}, {200, 0});
    const ShipControls controls = duel.think();
    CHECK(controls.input.move.x == about(-1));
    CHECK(controls.input.held == fire_button);
}

TEST_CASE("a gunner holds fire to save up for a bomb") {
    Duel duel("level3-gun", {0, 200}, {150, 200});
    duel.ship(0).charge = 0.5;
    CHECK(duel.press_rate(bomb_button) == 0);
    CHECK_FALSE(duel.fires());
    duel.ship(0).bot.decides_at = 0;

    SUBCASE("and drops it on a full charge") {
        duel.ship(0).charge = 1;
        CHECK(duel.think().input.pressed == bomb_button);
    }
    SUBCASE("and fires again if the foe moves off") {
        duel.place(1, {250, 200});
        CHECK(duel.fires());
    }
}

TEST_CASE("wiggle picks one of eight directions or none, at least once a second") {
    Duel duel("wiggle", {300, 0}, {-300, 0});
    std::set<std::pair<double, double>> moves;
    Tick longest = 0;
    for (int tick = 0; tick < 6000; ++tick) {
        const Vec2 move = duel.think().input.move;
        moves.emplace(move.x, move.y);
        longest = std::max(longest, duel.ship(0).bot.decides_at - duel.arena.tick);
    }
    CHECK(moves.size() == 9);
    CHECK(longest > 50);
    CHECK(longest <= 60);
}

TEST_CASE("shark chases and chicken flees, at 50 to 100% thrust") {
    for (const auto& [bot, way] : {std::pair("shark", 1), {"chicken", -1}}) {
        Duel duel(bot, {0, 200}, {200, 200});
        std::set<long> percents;
        for (int tick = 0; tick < 1000; ++tick)
            percents.insert(std::lround(duel.think().input.move.x * way * 100));
        CHECK(*percents.begin() == 50);
        CHECK(*percents.rbegin() == 100);
    }
}

TEST_CASE("shark backs off for 0.5 s after contact") {
    Duel duel("shark", {0, 200}, {31, 200});
    duel.run();
    for (int tick = 0; tick < 30; ++tick) CHECK(duel.think().input.move.x < 0);
    CHECK(duel.think().input.move.x > 0);
}

TEST_CASE("wiggle, chicken and shark use no weapon") {
    Field field(setup_for({"wiggle", "chicken", "shark"}));
    field.run(3600);
    CHECK(field.count(EventKind::bump) > 0);
    CHECK(field.count(EventKind::pulse) + field.count(EventKind::shot) +
              field.count(EventKind::bomb_dropped) ==
          0);
}

}  // namespace
}  // namespace periapsis::black_hole
