// The raid on a maze.
#include "server/games/wave_defence/mission.h"

#include "server/games/wave_defence/drones.h"
#include "server/games/wave_defence/game.h"
#include "server/games/wave_defence/robot_ai.h"
#include "tests/server/games/wave_defence/yard.h"

namespace periapsis::wave_defence {
namespace {

struct Raid : Outing {
    explicit Raid(const char* robots = "tactical", int people = 1)
        : Outing(with_options(setup_for(people), "beacons", robots)) {
        play_until([this] { return run.stage == Stage::fight; });
    }

    Beacon& beacon(int index) { return run.mission.beacons.at(index); }

    // Gives the ticks that it took.
    int take(int index) {
        protect();
        drone().position = beacon(index).position;
        return play_until([&] { return beacon(index).is_blue; });
    }

    void choose_and_go_on() {
        for (int seat = 0; seat < seat_count; ++seat) choose_upgrade(run, seat, run.wave, 0);
        play_until([this] { return run.stage == Stage::fight; });
    }
};

TEST_CASE(
    "in 500 mazes of about 4000 by 4000, the Sentinel can reach every beacon, pad and post from the start") {
    for (std::uint64_t seed = 0; seed < 500; ++seed) {
        const Outing outing(with_options(setup_for(1, 1, "normal", seed), "beacons", "tactical"));
        const Run& run = outing.run;
        const Map& map = *run.map;
        REQUIRE(map.size() == Vec2(3850));
        // This goes by the tiles, and shares nothing with the corridors.
        FlowField field(2);
        field.rebuild(map, std::array{map.tile_at(map.size() / 2.0)});
        std::vector<Vec2> places = map.pads();
        for (const Beacon& beacon : run.mission.beacons) {
            const auto is_close = [&](const Beacon& other) {
                return distance(other.position, beacon.position) < 500;
            };
            REQUIRE(std::ranges::count_if(run.mission.beacons, is_close) == 1);
            places.push_back(beacon.position);
        }
        for (const Robot& robot : run.robots) {
            REQUIRE_FALSE(is_on_screen(run.seats[0].drone.position, robot.position));
            places.push_back(map.nearest_free_spot(robot.position, max_body_radius));
        }
        const auto is_reached = [&](Vec2 place) { return std::isfinite(field.distance(map.tile_at(place))); };
        REQUIRE_MESSAGE(std::ranges::all_of(places, is_reached), "seed ", seed);
        REQUIRE(std::ssize(RouteTree::whole(*run.graph, 0).reached()) == run.graph->count());
    }
}

TEST_CASE("a mission has patrols, more for more drones, and a Sentinel with escorts") {
    for (const auto& [people, robots] : {std::pair(1, 64), {2, 96}}) {
        const Outing outing(with_options(setup_for(people), "beacons", "classic"));
        const std::vector<Robot>& all = outing.run.robots;
        const std::size_t expected = robots + 5;
        CHECK(all.size() == expected);
        CHECK(all[0].kind == RobotKind::sentinel);
        CHECK(std::ranges::count(all, all[0].id, &Robot::escorted) == 4);
    }
}

TEST_CASE("a beacon turns blue after 12.7 s with a drone stopped at it, and keeps its charge meanwhile") {
    Raid raid;
    raid.run.robots.clear();
    raid.drone().position = raid.beacon(2).position + Vec2(71, 0);
    raid.play(60);
    CHECK(raid.beacon(2).charged_ticks == 0);
    raid.drone().position = raid.beacon(2).position - Vec2(60, 0);
    raid.drone().velocity = {290, 0};
    raid.inputs[0].move = {1, 0};
    raid.play(40);
    CHECK(raid.beacon(2).charged_ticks == 0);

    raid.inputs[0] = {};
    raid.drone().velocity = {};
    raid.drone().position = raid.beacon(2).position + Vec2(69, 0);
    raid.play(100);
    raid.drone().position += Vec2(20, 0);
    raid.play(100);
    CHECK(raid.take(2) == 762 - 100);
}

TEST_CASE("each beacon counts as a wave, with the maze standing still; all five win") {
    Raid raid("tactical", 2);
    raid.run.robots.clear();
    add_robot(raid.run, RobotKind::shooter, {125, 125});
    hurt_drone(raid.run, 1, 100);
    raid.take(3);
    CHECK(raid.run.stage == Stage::choosing);
    change_seat(raid.run, 2, person(2));
    const std::vector<Robot> robots = raid.run.robots;
    raid.inputs[0].move = {1, 0};
    const Vec2 place = raid.drone().position;
    raid.play(60);
    CHECK(raid.run.robots == robots);
    CHECK(raid.drone().position == place);

    raid.inputs[0] = {};
    raid.choose_and_go_on();
    CHECK(raid.run.wave == 2);
    for (const int seat : {1, 2}) {
        CHECK(raid.drone(seat).alive);
        CHECK(distance(raid.drone(seat).position, raid.beacon(3).position) < 200);
    }
    raid.run.robots.clear();
    for (const int index : {0, 1, 2}) {
        raid.take(index);
        raid.choose_and_go_on();
    }
    CHECK_FALSE(is_completed(raid.run));
    raid.take(4);
    CHECK(raid.run.stage == Stage::won);
    CHECK_FALSE(raid.run.seats[0].offer);
    raid.play_until([&] { return raid.run.stage == Stage::over; });
}

TEST_CASE("classic robots get reinforcements every 20 s, and tactical ones none") {
    for (const auto& [robots, each_time] : {std::pair("classic", 2), {"tactical", 0}}) {
        Raid raid(robots);
        raid.run.robots.clear();
        raid.dials.robots.fill({.radius = 14, .from_wave = 1, .weight = 1});
        const std::size_t expected = each_time;
        raid.play(19 * 60);
        CHECK(raid.run.robots.empty());
        raid.play(20 * 60);
        CHECK(raid.run.robots.size() == expected);
        raid.play(20 * 60);
        CHECK(raid.run.robots.size() == 2 * expected);
    }
}

TEST_CASE("a classic patrol knows nothing until it sees a drone, and then always finds it") {
    Raid raid("classic");
    raid.protect();
    raid.dials.reinforcements = 0;
    raid.run.robots.resize(2);
    raid.run.robots.erase(raid.run.robots.begin());
    const Robot& robot = raid.run.robots[0];
    raid.play(120);
    CHECK(mind_of(raid.run, robot)->alert == Alert::unaware);
    const Vec2 start = std::exchange(raid.drone().position, robot.position);
    raid.play(6);
    raid.drone().position = start;
    raid.play_until([&] { return robot.sees_target && distance(robot.position, start) < 400; });
}

TEST_CASE("a boost adds 80% for a second, every 5 s, in a maze alone") {
    const auto boosted = [](Outing& outing) {
        outing.inputs[0].pressed = boost_button;
        outing.play();
        outing.inputs[0] = {};
        return top_speed(outing.run, outing.run.seats[0]);
    };
    Raid raid;
    raid.run.robots.clear();
    CHECK(boosted(raid) == about(522));
    raid.play(59);
    CHECK(boosted(raid) == about(290));
    raid.play(238);
    CHECK(boosted(raid) == about(290));
    CHECK(boosted(raid) == about(522));
    Yard yard;
    CHECK(boosted(yard) == about(290));
}

TEST_CASE("a mission resumes at its last beacon, in the same maze, with as many robots") {
    const auto game = make_game();
    MatchSetup setup = with_options(setup_for(0, 1, "easy", 2), "beacons", "classic");
    setup.seats[0] = person(0);
    const auto match = game->start(setup);
    match->command(0, {autoplay_command, {1}});
    std::vector<Event> events;
    while (match->save().at("wave")[0] < 3 && !match->is_over())
        match->step(std::array<Input, seat_count>{}, events);
    const View before = view_of(*match, schema(), 1);
    REQUIRE(before.only<RunRow>().wave == 3);

    setup.seed = 99;
    const auto resumed = game->start(setup);
    resumed->restore(match->save());
    const View after = view_of(*resumed, schema(), 1);
    CHECK(after.tables[WallRow::table] == before.tables[WallRow::table]);
    CHECK(after.tables[BeaconRow::table] == before.tables[BeaconRow::table]);
    CHECK(distance(position_of(after.only<DroneRow>()), position_of(before.only<DroneRow>())) < 130);
    CHECK(after.only<SeatRow>().autoplay == 1);
    CHECK(after.only<RunRow>().used_autoplay == 1);
    CHECK(resumed->save() == match->save());

    Checkpoint spoiled = match->save();
    spoiled["beacons"] = {0, 1, 2, 3, 4};
    CHECK_THROWS(game->start(setup)->restore(spoiled));
}

TEST_CASE("a view has the robots' minds only with insight, and far robots only within the radar") {
    Raid raid;
    raid.protect();
    raid.drone().position = raid.run.robots.back().position;
    raid.play(120);
    const auto view_for = [&](SeatSet followed) {
        View view;
        view.reset(schema());
        write_view(raid.run, followed, view);
        return view;
    };
    const View plain = view_for(1);
    for (const std::size_t table : {MindRow::table, CandidateRow::table, WaypointRow::table}) {
        CHECK(plain.tables[table].size() == 0);
        CHECK(view_for(1 | with_insight).tables[table].size() > 0);
    }
    CHECK(std::ranges::count(plain.rows<RobotRow>(), Alert::attacking, &RobotRow::alert) > 0);
    CHECK(plain.rows<RobotRow>().size() + plain.rows<BlipRow>().size() < raid.run.robots.size());
}

}  // namespace
}  // namespace periapsis::wave_defence
