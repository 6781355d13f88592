#include <numeric>
#include <set>

#include "server/games/wave_defence/drones.h"
#include "server/games/wave_defence/game.h"
#include "server/games/wave_defence/spawning.h"
#include "tests/server/games/wave_defence/yard.h"

namespace periapsis::wave_defence {
namespace {

struct Couple : Outing {
    Couple() : Outing(setup_for(2)) {}
};

int upgrades_of(const Record& record) {
    return std::reduce(record.upgrades.begin(), record.upgrades.end());
}

void fell(Run& run, int seat) {
    run.seats[seat].record.health = 1;
    hurt_drone(run, seat);
}

View seen_by(const Run& run, SeatSet seats) {
    View view;
    view.reset(schema());
    write_view(run, followed_by(run, seats), view);
    return view;
}

TEST_CASE(
    "wave n brings 4 + 2n robots, half as many again for each further drone, and every fifth a Sentinel") {
    CHECK(robots_left(Outing(setup_for(1, 1)).run) == 6);
    CHECK(robots_left(Outing(setup_for(2, 1)).run) == 9);
    CHECK(robots_left(Outing(setup_for(4, 4)).run) == 30);
    CHECK(robots_left(Outing(setup_for(1, 5)).run) == 14 + 1);
    CHECK(robots_left(Outing(setup_for(1, 6)).run) == 16);
    CHECK(robots_left(Outing(setup_for(1, 10)).run) == 24 + 1);
}

TEST_CASE_FIXTURE(Outing, "a pad's ring grows for 1 s before its robot comes") {
    CHECK(play_until([this] { return run.stage == Stage::fight; }) == 120);
    play();
    const auto pad = std::ranges::find_if(run.pads, [](const Pad& one) { return one.coming.has_value(); });
    REQUIRE(pad != run.pads.end());
    CHECK(play_until([this] { return !run.robots.empty(); }) == 60);
    CHECK(distance(run.robots[0].position, run.map->pads()[pad - run.pads.begin()]) < 3);
}

TEST_CASE("each kind first comes in its own wave, and none beside a drone") {
    using enum RobotKind;
    for (const auto& [kind, first] :
         {std::pair(shooter, 2), {splitter, 3}, {dasher, 4}, {sentinel, 5}, {tank, 6}}) {
        for (const int wave : {first - 1, first}) {
            Outing outing(setup_for(1, wave));
            outing.drone().position = outing.run.map->pads()[0];
            for (int tick = 0; tick < 600; ++tick, ++outing.run.tick) run_pads(outing.run);
            CHECK((std::ranges::count(outing.run.robots, kind, &Robot::kind) > 0) == (wave == first));
            for (const Robot& robot : outing.run.robots)
                CHECK(distance(robot.position, outing.drone().position) >= 300);
        }
    }
}

TEST_CASE("at most 200 robots are alive, splinters included, and the rest wait") {
    Outing outing(setup_for(4, 50));
    Run& run = outing.run;
    for (int tick = 0; tick < 3000; ++tick, ++run.tick) run_pads(run);
    CHECK(robots_left(run) == 260 + 1);
    for (Robot& robot : run.robots) {
        if (robot.kind == RobotKind::splitter) robot.health = 0;
    }
    remove_destroyed(run);
    CHECK(run.robots.size() == 200);
    run.robots.clear();
    for (int tick = 0; tick < 3000; ++tick, ++run.tick) run_pads(run);
    CHECK(run.sent == 260);
}

TEST_CASE_FIXTURE(Outing, "the layout changes after each Sentinel, and only then") {
    for (int wave = 1; wave <= 11; ++wave) {
        const Map* before = run.map;
        clear_wave();
        REQUIRE_FALSE(choose_upgrade(run, 0, wave, 0));
        play();
        CHECK(run.wave == wave + 1);
        CHECK((run.map != before) == (wave % 5 == 0));
    }
}

TEST_CASE_FIXTURE(Outing, "an offer is three different upgrades, with a repair only for the damaged") {
    const auto offered = [this] {
        std::set<Upgrade> all;
        for (int draw = 0; draw < 100; ++draw) {
            const Offer offer = make_offer(run, record());
            REQUIRE(std::set(offer.begin(), offer.end()).size() == 3);
            all.insert(offer.begin(), offer.end());
        }
        return all;
    };
    CHECK_FALSE(offered().contains(Upgrade::repair));
    record().health = 4;
    CHECK(offered().size() == 9);
    for (int level = 0; level < 2; ++level) apply_upgrade(run, record(), Upgrade::twin_barrel);
    CHECK_FALSE(offered().contains(Upgrade::twin_barrel));
}

TEST_CASE_FIXTURE(Couple, "a choice counts once, for the wave that was cleared") {
    CHECK(choose_upgrade(run, 0, 1, 0));
    clear_wave();
    CHECK(record().score == 50);
    const Offer offer = run.seats[0].offer.value();
    CHECK(choose_upgrade(run, 0, 2, 0));
    CHECK(choose_upgrade(run, 0, 1, -1));
    CHECK(choose_upgrade(run, 0, 1, 3));
    CHECK_FALSE(choose_upgrade(run, 0, 1, 2));
    CHECK(choose_upgrade(run, 0, 1, 2));
    CHECK(record().level(offer[2]) == 1);
    CHECK(upgrades_of(record()) == 1);
}

TEST_CASE_FIXTURE(Couple, "in company, the first offer is taken after 20 s") {
    clear_wave();
    const Offer offer = run.seats[1].offer.value();
    CHECK(play_until([this] { return run.wave == 2; }) == 1200);
    CHECK(record(1).level(offer[0]) == 1);
}

TEST_CASE_FIXTURE(Outing, "alone, a choice has no limit and costs no power-up's time") {
    drone().power_until.fill(run.tick + 10);
    clear_wave();
    play(5000);
    CHECK(run.stage == Stage::choosing);
    CHECK(drone().has(Power::shield, run.tick + 8));
    CHECK_FALSE(drone().has(Power::shield, run.tick + 9));
}

TEST_CASE_FIXTURE(Couple, "a fallen player watches a team-mate, and returns at half health") {
    fell(run, 0);
    CHECK(followed_by(run, 0b01) == 0b10);
    CHECK(followed_by(run, 0) == 0b10);
    CHECK(seen_by(run, 0b01).rows<SeatRow>().at(0).watching == 1);
    clear_wave();
    run.seats[0].offer.value()[0] = Upgrade::damage;
    CHECK_FALSE(drone().alive);
    play_until([this] { return run.wave == 2; });
    CHECK(drone().alive);
    CHECK(record().health == 3);
    CHECK(followed_by(run, 0b01) == 0b01);
}

TEST_CASE_FIXTURE(Couple, "the run ends when all are down") {
    play(120);
    fell(run, 0);
    play();
    CHECK(run.stage == Stage::fight);
    fell(run, 1);
    play();
    CHECK(run.stage == Stage::lost);
    CHECK(play_until([this] { return run.stage == Stage::over; }) == 180);
}

TEST_CASE("a newcomer joins between waves, with as many upgrades as the others") {
    Outing outing(setup_for(1, 7));
    outing.play(120);
    change_seat(outing.run, 1, person(1));
    outing.play(60);
    CHECK_FALSE(outing.drone(1).alive);
    outing.clear_wave();
    change_seat(outing.run, 2, person(2));
    outing.play_until([&outing] { return outing.run.wave == 8; });
    for (int seat = 0; seat < 3; ++seat) {
        CHECK(outing.drone(seat).alive);
        CHECK(upgrades_of(outing.record(seat)) == 7);
    }
    CHECK(outing.run.wave_size == 40);
}

TEST_CASE("start_wave is 1 to 50, and gives an upgrade for each wave skipped") {
    Options options;
    for (const char* wave : {"0", "51", "2.5"})
        CHECK_THROWS(set_option(game_info().options, options, "start_wave", wave));
    for (const int wave : {1, 7, 50}) {
        set_option(game_info().options, options, "start_wave", std::to_string(wave));
        Outing outing(setup_for(1, std::stoi(options.at("start_wave"))));
        CHECK(outing.run.wave == wave);
        CHECK(upgrades_of(outing.record()) == wave - 1);
    }
}

TEST_CASE("a checkpoint brings back the start of the wave, with its layout and upgrades") {
    const auto game = make_game();
    const auto match = game->start(setup_for(2, 12));
    const View opening = view_of(*match, schema(), 1);
    std::vector<Event> events;
    while (events.empty()) match->step(std::array<Input, seat_count>{}, events);

    const auto restored = game->start(setup_for(2, 1, "normal", 2));
    Checkpoint checkpoint = match->save();
    restored->restore(checkpoint);
    CHECK(view_of(*restored, schema(), 1).only<RunRow>().wave == 12);
    for (const std::size_t table : {SeatRow::table, WallRow::table})
        CHECK(view_of(*restored, schema(), 1).tables[table] == opening.tables[table]);
    checkpoint["wave"] = {0};
    CHECK_THROWS(restored->restore(checkpoint));
    checkpoint = match->save();
    checkpoint["health_0"] = {0};
    CHECK_THROWS(restored->restore(checkpoint));
    checkpoint["cleared"] = {1};
    CHECK_NOTHROW(restored->restore(checkpoint));
}

TEST_CASE("a wave that is won stays won, and a checkpoint brings back its score and the same offers") {
    const char* mode = "waves";
    SUBCASE("in the arena") {}
    SUBCASE("in a maze") {
        mode = "beacons";
    }
    const auto game = make_game();
    const MatchSetup setup = with_options(setup_for(1, 1, "easy", 2), mode, "classic");
    const auto match = game->start(setup);
    const auto seen = [](const auto& one) { return view_of(*one, schema(), 1); };
    std::vector<Event> events;
    const auto play = [&events](const auto& one) { one->step(std::array<Input, seat_count>{}, events); };
    match->command(0, {autoplay_command, {1}});
    while (seen(match).only<RunRow>().stage != Stage::choosing && !match->is_over()) play(match);
    match->command(0, {autoplay_command, {0}});

    const auto restored = game->start(setup);
    Checkpoint checkpoint = match->save();
    restored->restore(checkpoint);
    for (int tick = 0; tick < 60 * ticks_per_second; ++tick) play(restored);
    const SeatRow before = seen(match).only<SeatRow>();
    const SeatRow after = seen(restored).only<SeatRow>();
    CHECK(seen(restored).only<RunRow>().stage == Stage::choosing);
    CHECK(before.score > 0);
    CHECK(after.score == before.score);
    CHECK(after.health == before.health);
    CHECK(after.offer == before.offer);
    CHECK(restored->save() == checkpoint);

    CHECK(!restored->command(0, {choose_upgrade_command, {1, 0}}));
    play(restored);
    CHECK(seen(restored).only<RunRow>().wave == 2);
    checkpoint["offer_0"][0] = upgrade_count;
    CHECK_THROWS(restored->restore(checkpoint));
}

TEST_CASE("a drone that fell in a wave that was won returns after the choice, through a restart too") {
    Outing outing(setup_for(2));
    outing.record(1).health = 0;
    resume_choosing(outing.run, 1);
    CHECK_FALSE(outing.drone(1).alive);
    CHECK(outing.record(1).health == 0);
    outing.play();
    CHECK(outing.drone(1).alive);
    CHECK(outing.record(1).health == 3);
}

TEST_CASE_FIXTURE(Yard, "robots within 40 units of the screen are rows, and the rest are blips") {
    add(RobotKind::chaser, {640 + 14 + 39, 0});
    add(RobotKind::chaser, {640 + 14 + 41, 0});
    const View view = seen_by(run, 1);
    REQUIRE(view.rows<RobotRow>().size() == 1);
    REQUIRE(view.rows<BlipRow>().size() == 1);
    CHECK(position_of(view.only<RobotRow>()) == robot().position);
    CHECK(view.only<BlipRow>().id == robot(1).id);
    CHECK(view.only<BlipRow>().column == 15);
    CHECK(view.only<BlipRow>().row == 6);
}

TEST_CASE_FIXTURE(Yard, "a shot's row does not change in flight") {
    add(RobotKind::shooter, {-320, 0});
    play_until([this] { return !run.bolts.empty(); });
    fire();
    const View first = seen_by(run, 1);
    play(30);
    for (const std::size_t table : {BulletRow::table, BoltRow::table}) {
        CHECK(first.tables[table].size() == 1);
        CHECK(seen_by(run, 1).tables[table] == first.tables[table]);
    }
}

}  // namespace
}  // namespace periapsis::wave_defence
