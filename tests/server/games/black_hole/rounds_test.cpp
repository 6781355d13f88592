#include "tests/server/games/black_hole/field.h"

namespace periapsis::black_hole {
namespace {

using Scores = std::array<int, seat_count>;

// In px/s, over the next tick.
double growth(Field& field) {
    const double before = field.arena.hole_radius;
    field.run();
    return (field.arena.hole_radius - before) * 60;
}

double degrees_between(Vec2 from, Vec2 to) {
    return wrapped_gap(angle_of(from), angle_of(to)) * 180 / pi;
}

TEST_CASE("the hole starts at 12 px and grows 1.6 px/s, which ends a round that nobody ends") {
    StillField field;
    field.place(1, {400, 0});
    field.run(60 * 200);
    CHECK(field.arena.hole_radius == about(12 + 320));
    CHECK(field.arena.sudden_death == SuddenDeath::none);
    field.run_until(Stage::scored);
    CHECK(field.arena.winner == 0);
}

TEST_CASE("a ship is lost within 8 px of the hole's edge, and the last one left scores") {
    StillField field;
    field.place(0, {20.1, 0});
    field.run();
    CHECK(field.ship(0).alive);
    field.place(0, {20, 0});
    field.run();
    CHECK_FALSE(field.ship(0).alive);
    CHECK(field.arena.scores == Scores{0, 1, 0, 0});
    CHECK(field.last(EventKind::round_over).subject == 1);
}

TEST_CASE("a fall within 2 s of a push is the pusher's doing, and a later one is unforced") {
    for (const int ticks : {119, 120}) {
        StillField field;
        field.place(1, {-200, -280});
        field.press(0, fire_button);
        field.place(1, {400, 0});
        field.run(ticks - 1);
        field.sink(1);
        CHECK(field.last(EventKind::swallowed).cause == (ticks < 120 ? 0 : nobody));
        CHECK(field.arena.seats[1].unforced_deaths == (ticks < 120 ? 0 : 1));
    }
}

TEST_CASE("if all who are left fall in one tick the shallowest wins, and an exact tie scores nothing") {
    const auto scores = [](double first, double second) {
        StillField field;
        field.arena.hole_radius = 100;
        field.place(0, {-first, 0});
        field.place(1, {second, 0});
        field.run();
        CHECK(field.arena.stage == Stage::scored);
        CHECK(field.count(EventKind::swallowed) == (first == second ? 2 : 1));
        return field.arena.scores;
    };
    CHECK(scores(91, 90) == Scores{1, 0, 0, 0});
    CHECK(scores(90, 91) == Scores{0, 1, 0, 0});
    CHECK(scores(90, 90) == Scores{});
}

TEST_CASE("nobody is spared while another ship is safe") {
    StillField field({"pulse", "pulse", "pulse"});
    field.arena.hole_radius = 100;
    field.place(0, {-90, 0});
    field.place(1, {100, 0});
    field.run();
    CHECK(field.arena.scores == Scores{0, 0, 1, 0});
}

TEST_CASE("timed sudden death warns for 5 s, then adds 14 px/s to the hole's growth") {
    for (const int seconds : {30, 60, 90, 120}) {
        StillField field({"pulse", "pulse"}, {{"sudden_death", std::to_string(seconds)}});
        field.run(seconds * 60 - 1);
        CHECK(field.arena.sudden_death == SuddenDeath::none);
        field.run();
        CHECK(field.arena.sudden_death == SuddenDeath::warning);
        field.run(298);
        CHECK(growth(field) == about(1.6));
        CHECK(growth(field) == about(15.6));
        field.run(10);
        CHECK(field.count(EventKind::sudden_death) == 1);
    }
}

TEST_CASE("when the last person falls, sudden death starts at once at three times the rate, for that round") {
    StillField field({"pulse", "pulse", "wiggle", "wiggle"});
    field.sink(0);
    CHECK(growth(field) == about(1.6));
    field.sink(1);
    CHECK(growth(field) == about(1.6 + 42));
    field.sink(2);
    field.run_until(Stage::play);
    CHECK(field.arena.hole_radius == 12);
    CHECK(growth(field) == about(1.6));
}

TEST_CASE("a match of bots alone has no automatic sudden death") {
    StillField field({"level1", "level1", "level1"});
    field.sink(0);
    CHECK(growth(field) == about(1.6));
}

TEST_CASE("a bot flies a dropped person's ship until they return, and sudden death waits") {
    StillField field({"gun", "pulse", "wiggle"});
    SeatSetup held = seat_for("gun", 0);
    held.use = SeatSetup::Use::held;
    change_pilot(field.arena, 0, pilot_for(held));
    field.sink(1);
    CHECK(growth(field) == about(1.6));
    CHECK(field.ship(0).thrusting);
    CHECK(field.arena.seats[0].pilot.weapon == Weapon::gun);

    change_pilot(field.arena, 0, pilot_for(seat_for("gun", 0)));
    field.run();
    CHECK(field.ship(0).alive);
    CHECK_FALSE(field.ship(0).thrusting);
}

TEST_CASE("a team scores when the other has no ship left") {
    StillField field({"pulse", "pulse", "pulse", "pulse"}, {{"format", "teams"}});
    field.sink(0);
    CHECK(field.arena.stage == Stage::play);
    field.sink(2);
    CHECK(field.arena.scores == Scores{0, 1, 0, 0});
    CHECK(field.ship(1).alive);
    CHECK(field.ship(3).alive);
}

TEST_CASE("if all choose one team, a bot crosses over before a person does") {
    const auto sides = [](Lineup lineup) {
        MatchSetup setup = setup_for(lineup, {{"format", "teams"}});
        for (SeatSetup& seat : setup.seats) seat.options["team"] = "blue";
        const Field field(setup);
        return std::array{field.arena.seats[0].side, field.arena.seats[1].side, field.arena.seats[2].side};
    };
    CHECK(sides({"pulse", "level1", "pulse"}) == std::array{0, 1, 0});
    CHECK(sides({"pulse", "pulse", "pulse"}) == std::array{0, 0, 1});
}

TEST_CASE("ships spawn evenly round the hole, 290 px out, and 75° further on each round") {
    Field field(setup_for({"pulse", "off", "pulse", "pulse"}));
    CHECK_FALSE(field.ship(1).alive);
    for (const int seat : {0, 2, 3}) CHECK(length(field.ship(seat).position) == about(290));
    const Vec2 first = field.ship(0).position;
    CHECK(degrees_between(first, field.ship(2).position) == about(120));
    CHECK(degrees_between(first, field.ship(3).position) == about(-120));
    begin_round(field.arena);
    CHECK(degrees_between(first, field.ship(0).position) == about(75));
}

TEST_CASE("team-mates spawn side by side") {
    Field field(setup_for({"pulse", "pulse", "pulse", "pulse"}, {{"format", "teams"}}));
    CHECK(degrees_between(field.ship(0).position, field.ship(2).position) == about(90));
    CHECK(degrees_between(field.ship(1).position, field.ship(3).position) == about(90));
}

TEST_CASE("each round starts with a clear field and full charges") {
    StillField field;
    field.press(0, bomb_button);
    field.add_meteor({0, 200}, {});
    field.sink(1);
    field.run_until(Stage::countdown);
    CHECK(field.arena.bombs.empty());
    CHECK(field.arena.meteors.empty());
    CHECK(field.ship(0).charge == 1);
    CHECK(field.ship(1).alive);
}

TEST_CASE("the first to win three rounds wins the match") {
    StillField field;
    for (const int loser : {0, 1, 0, 1, 0}) {
        field.run_until(Stage::play);
        field.sink(loser);
    }
    field.run_until(Stage::over);
    CHECK(field.arena.round == 5);
    CHECK(field.arena.scores == Scores{2, 3, 0, 0});
}

TEST_CASE("a leaver's ship vanishes, and a bot has the seat from the next round") {
    StillField field;
    change_pilot(field.arena, 0, pilot_for(seat_for("level1", 0)));
    CHECK_FALSE(field.ship(0).alive);
    field.run();
    CHECK(field.last(EventKind::vanished).subject == 0);
    CHECK(field.last(EventKind::vanished).tick == field.arena.tick);
    CHECK(field.arena.winner == 1);
    field.run_until(Stage::play);
    CHECK(field.ship(0).alive);
    CHECK(field.arena.seats[0].pilot.is_bot());
}

TEST_CASE("a bot finishes the round before it gives way to a newcomer") {
    StillField field({"pulse", "level1"});
    change_pilot(field.arena, 1, pilot_for(seat_for("gun", 1)));
    field.run();
    CHECK(field.ship(1).alive);
    CHECK(field.arena.seats[1].pilot.is_bot());
    field.sink(0);
    field.run_until(Stage::countdown);
    CHECK(field.arena.seats[1].pilot.is_person());
    CHECK(field.arena.seats[1].pilot.weapon == Weapon::gun);
}

TEST_CASE("in the countdown a bot gives way at once") {
    Field field(setup_for({"pulse", "level1"}));
    change_pilot(field.arena, 1, pilot_for(seat_for("pulse", 1)));
    CHECK(field.arena.seats[1].pilot.is_person());
    CHECK(field.ship(1).alive);
}

}  // namespace
}  // namespace periapsis::black_hole
