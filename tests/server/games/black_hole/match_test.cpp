// The arena from outside: its view, its checkpoints, its dials and its balance.
#include "server/games/black_hole/game.h"
#include "server/tools/simulate.h"
#include "tests/server/games/black_hole/field.h"

namespace periapsis::black_hole {
namespace {

View view_of(const Field& field) {
    View view;
    view.reset(schema());
    write_view(field.arena, view);
    return view;
}

SimTotals play_200(const std::vector<std::string>& bots) {
    return simulate(*make_game(), {.bots = bots, .matches = 200});
}

double win_share(const std::vector<std::string>& bots, int seat) {
    return static_cast<double>(figure_in(play_200(bots), "wins").values.at(seat)) / 200;
}

TEST_CASE("the view has a row for each seat in use, and one for each living ship") {
    StillField field({"gun", "pulse", "off", "level1"}, {{"format", "teams"}});
    field.sink(1);
    field.place(0, {100.125, -50});
    field.ship(0).facing = -pi / 2;
    field.ship(0).charge = 0.999;
    field.arena.scores[1] = 2;
    const View view = view_of(field);

    const auto seats = view.rows<SeatRow>();
    REQUIRE(seats.size() == 3);
    CHECK(seats[0].weapon == Weapon::gun);
    CHECK(seats[0].bot == 0);
    CHECK(seats[2].id == 3);
    CHECK(seats[2].bot == 1);
    CHECK(seats[2].score == 2);
    const auto ships = view.rows<ShipRow>();
    REQUIRE(ships.size() == 2);
    CHECK(distance(position_of(ships[0]), Vec2(100.125, -50)) == 0);
    CHECK(ships[0].facing == 192);
    CHECK(ships[0].charge == 59);
    CHECK(ships[1].charge == 60);
    CHECK(ships[1].seat == 3);
    CHECK(view.only<ArenaRow>().teams == 1);
}

TEST_CASE("the view counts down 3, 2, 1") {
    Field field(setup_for({"pulse", "pulse"}));
    for (const Cell seconds : {3, 2, 1}) {
        CHECK(view_of(field).only<ArenaRow>().seconds_left == seconds);
        field.run(59);
        CHECK(view_of(field).only<ArenaRow>().seconds_left == seconds);
        field.run();
    }
    CHECK(view_of(field).only<ArenaRow>().stage == Stage::play);
}

TEST_CASE("a ship takes a new id each round, so that no client slides it to its spawn") {
    Field field(setup_for({"pulse", "pulse"}));
    for (int round = 0; round < 10; ++round) {
        const Cell before = view_of(field).rows<ShipRow>().at(0).id;
        begin_round(field.arena);
        CHECK(view_of(field).rows<ShipRow>().at(0).id != before);
    }
}

TEST_CASE("the view shows bullets and bombs, and a meteor's row does not change as it flies") {
    StillField field;
    field.add_meteor({0, 200}, {300, 0});
    field.add_bullet({-200, 0}, {0, 900});
    const View before = view_of(field);
    field.press(0, bomb_button);
    const View view = view_of(field);
    CHECK(view.tables[MeteorRow::table] == before.tables[MeteorRow::table]);
    CHECK(to_px(view.only<MeteorRow>().x_per_s) == 300);
    CHECK(distance(position_of(view.only<BulletRow>()), Vec2(-200, 15)) == 0);
    CHECK(view.only<BombRow>().armed == 0b10);
    CHECK(view.only<BombRow>().explodes_at == static_cast<Cell>(field.arena.tick) + 1800);
}

TEST_CASE("a checkpoint keeps the scores, and begins the unfinished round again") {
    const auto game = make_game();
    const MatchSetup setup = setup_for({"level3", "level1"});
    const auto match = game->start(setup);
    const std::vector<Input> inputs(seat_count);
    std::vector<Event> events;
    for (const Stage stage : {Stage::scored, Stage::play}) {
        for (int tick = 0; tick < 30'000 && view_of(*match, schema()).only<ArenaRow>().stage != stage;
             ++tick) {
            match->step(inputs, events);
        }
        const auto restored = game->start(setup);
        restored->restore(match->save());
        const View view = view_of(*restored, schema());
        CHECK(view.only<ArenaRow>().round == 2);
        CHECK(view.only<ArenaRow>().stage == Stage::countdown);
        CHECK(view.tables[SeatRow::table] == view_of(*match, schema()).tables[SeatRow::table]);
    }
}

TEST_CASE("a checkpoint that no match could have saved is refused") {
    const auto game = make_game();
    const auto match = game->start(setup_for({"pulse", "pulse"}));
    const auto restore = [&](std::int64_t rounds, const std::vector<std::int64_t>& scores) {
        match->restore({{"rounds_played", {rounds}}, {"scores", scores}});
    };
    CHECK_THROWS(restore(-1, {0, 0, 0, 0}));
    CHECK_THROWS(restore(1, {1, 0}));
    CHECK_THROWS(restore(1, {-1, 0, 0, 0}));
    CHECK_THROWS(restore(0, {3, 0, 0, 0}));
    CHECK_THROWS(restore(2, {3, 0, 0, 0}));
    restore(3, {3, 0, 0, 0});
    CHECK(match->is_over());
}

TEST_CASE("every figure of the rules is a dial") {
    CHECK(make_game()->dials().size() == (sizeof(Dials) - sizeof(DialSet)) / sizeof(double));
}

TEST_CASE("each level beats the one below in at least 65% of matches, from either seat") {
    CHECK(win_share({"level3", "level2"}, 0) >= 0.65);
    CHECK(win_share({"level2", "level3"}, 1) >= 0.65);
    CHECK(win_share({"level2", "level1"}, 0) >= 0.65);
    CHECK(win_share({"level1", "level2"}, 1) >= 0.65);
}

TEST_CASE("level3 falls unforced in under 2% of rounds") {
    for (const char* foe : {"level1", "level2", "level3"}) {
        const SimTotals totals = play_200({"level3", foe});
        CHECK(figure_in(totals, "unforced_deaths").values.at(0) * 50 <
              figure_in(totals, "rounds").values.at(0));
    }
}

TEST_CASE("equal bots favour no seat") {
    // Each margin is a little over three standard deviations of a fair draw.
    for (const char* bot : {"level1", "level2", "level3", "level3-gun"}) {
        CHECK(std::abs(win_share({bot, bot}, 0) - 0.5) < 0.11);
    }
    for (const std::int64_t wins :
         figure_in(play_200({"level3", "level3", "level3", "level3"}), "wins").values) {
        CHECK(std::abs(wins - 50) < 20);
    }
}

TEST_CASE("neither weapon is the obvious pick: level3 wins 30 to 70% against level3-gun") {
    CHECK(std::abs(win_share({"level3", "level3-gun"}, 0) - 0.5) <= 0.2);
    CHECK(std::abs(win_share({"level3-gun", "level3"}, 1) - 0.5) <= 0.2);
}

}  // namespace
}  // namespace periapsis::black_hole
