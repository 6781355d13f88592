// What tactical robots do with what they know.
#include "server/games/wave_defence/planner.h"

#include <set>

#include "server/games/wave_defence/maps.h"
#include "tests/server/games/wave_defence/hunting_ground.h"

namespace periapsis::wave_defence {
namespace {

// What is wrong with a set of candidates that has just been made; or empty.
std::string_view fault_in(const Run& run, const Robot& robot, const Mind& mind) {
    if (mind.candidates.empty() || mind.candidates.size() > 12) return "too few or too many";
    if (std::ranges::max(mind.candidates, {}, &Candidate::score).score !=
            mind.candidates[mind.chosen].score ||
        mind.plan.kind != mind.candidates[mind.chosen].kind) {
        return "the best was not started";
    }
    for (const Candidate& candidate : mind.candidates) {
        const std::span<const Vec2> places = candidate.route.ahead();
        // It has moved by a tick since.
        if (std::abs(candidate.facts.travel - candidate.route.length_from(robot.position)) > 30)
            return "a wrong length";
        if (robot.kind == RobotKind::stomper) continue;
        if (!run.map->fits_at(places.back(), robot.radius - 1)) return "a goal in a wall";
        for (std::size_t index = 1; index < places.size(); ++index) {
            if (!run.map->has_line_of_sight(places[index - 1], places[index]))
                return "a route through a wall";
        }
    }
    return "";
}

TEST_CASE("a room makes one set of at most 12 feasible candidates a tick, and each robot starts its best") {
    std::set<Manoeuvre> offered;
    std::set<Manoeuvre> started;
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        MatchSetup setup = with_options(setup_for(0, 1, "easy", seed), "beacons", "tactical");
        setup.seats[0].use = SeatSetup::Use::bot;
        Outing outing(setup);
        const Run& run = outing.run;
        std::map<Cell, Tick> planned_at;
        while (run.stage != Stage::over) {
            const Tick clock = run.ai.clock;
            outing.play();
            int sets = 0;
            for (const Robot& robot : run.robots) {
                const Mind* mind = mind_of(run, robot);
                if (run.ai.clock == clock || mind == nullptr || mind->planned_at != run.ai.clock) continue;
                ++sets;
                const std::string_view fault = fault_in(run, robot, *mind);
                REQUIRE_MESSAGE(fault.empty(), std::string(fault), ": seed ", seed, ", tick ", run.tick);
                const Tick before = std::exchange(planned_at[robot.id], mind->planned_at);
                REQUIRE((before == 0 || mind->planned_at - before >= 39));
                for (const Candidate& candidate : mind->candidates) offered.insert(candidate.kind);
                started.insert(mind->plan.kind);
            }
            if (sets > 1) FAIL("two sets in one tick");
        }
    }
    CHECK(offered.size() == manoeuvre_names.size());
    started.insert(Manoeuvre::hold);
    CHECK(started == offered);
}

TEST_CASE("route search takes 192 steps a tick at most, in turns of 24") {
    const Maze maze = make_maze(1);
    const WaypointGraph graph(maze.map);
    RouteSearch search;
    for (int root = 0; root < 8; ++root) CHECK(search.from(graph, root) == nullptr);
    // Eight searches get a turn each a tick, so none of them is done before the others are nearly so.
    for (int tick = 0; tick < graph.count() / 24; ++tick) {
        CHECK(search.from(graph, 0) == nullptr);
        CHECK(search.work(graph) == 192);
    }
    search.work(graph);
    for (int root = 0; root < 8; ++root) {
        REQUIRE(search.from(graph, root) != nullptr);
        CHECK(*search.from(graph, root) == RouteTree::whole(graph, root));
    }
    CHECK(search.work(graph) == 0);
}

TEST_CASE("every arena's corridors join up, and a waypoint is in sight from every free tile") {
    for (const Map& map : layouts()) {
        const WaypointGraph graph(map);
        CHECK(std::ssize(RouteTree::whole(graph, 0).reached()) == graph.count());
        for (int tile = 0; tile < map.tile_count(); ++tile) {
            const Vec2 place = map.centre_of(tile);
            if (!map.is_solid(tile))
                REQUIRE(map.has_line_of_sight(place, graph.place(graph.nearest(map, place))));
        }
    }
}

TEST_CASE("a robot flows through its waypoints, and a confirmed choice never restarts its route") {
    HuntingGround ground(std::uint64_t{3});
    ground.blind_robots();
    ground.add(RobotKind::chaser, {0, 0}).position = {125, 125};
    ground.play();
    const Vec2 goal{3725, 3725};
    ground.tell_all(goal);
    ground.drone().position = {3800, 50};
    ground.play_until([&] { return ground.doing() == Manoeuvre::pursue; });
    REQUIRE(ground.mind().plan.route.ahead().size() > 10);

    const int first_revision = ground.mind().revision;
    std::size_t ahead = ground.mind().plan.route.ahead().size();
    while (distance(ground.robot().position, goal) > 100) {
        ground.tell_all(goal);
        const Vec2 before = ground.robot().position;
        const Plan plan = ground.mind().plan;
        adopt(ground.mind(), ground.mind().chosen, Chooser::planner);
        REQUIRE(ground.mind().plan == plan);
        ground.play();
        REQUIRE(distance(before, ground.robot().position) > 0.8 * 150 * tick_s);
        REQUIRE(ground.mind().plan.route.ahead().size() <=
                std::exchange(ahead, ground.mind().plan.route.ahead().size()));
    }
    CHECK(ground.mind().revision > first_revision + 5);
}

TEST_CASE("with an ally going straight in, a shooter comes round from another side") {
    // A block, with the drone at its top left corner and both robots beyond its top right.
    HuntingGround ground({{10, 8, 14, 8}});
    ground.protect();
    ground.drone().position = {400, 300};
    ground.dials.robots[static_cast<std::size_t>(RobotKind::tank)].speed = 10;
    ground.add(RobotKind::tank, {450, 0});
    ground.add(RobotKind::shooter, {950, 350});
    ground.play_until([&] { return ground.run.ai.minds.size() == 2 && ground.doing(1) == Manoeuvre::flank; });
    ground.play_until([&] { return ground.doing(1) == Manoeuvre::strike; });
    const auto side_of = [&](int index) {
        return unit(ground.robot(index).position - ground.drone().position);
    };
    CHECK(dot(side_of(0), side_of(1)) < 0.5);
}

TEST_CASE("a wounded robot withdraws and holds its fire, and then comes back") {
    HuntingGround ground({{24, 2, 1, 6}});
    ground.protect();
    ground.add(RobotKind::tank, {250, 0}).health = 7;
    ground.play_until([&] { return !ground.run.bolts.empty() && ground.doing() == Manoeuvre::strike; });

    ground.robot().health = 6;
    ground.play_until([&] { return ground.mind().plan_inputs.alert == Alert::withdrawing; });
    const Cell bolts = ground.run.next_bolt;
    const double gap = distance(ground.robot().position, ground.drone().position);
    while (ground.mind().is_withdrawing(ground.run.ai.clock)) {
        REQUIRE(is_withdrawal(ground.doing()));
        ground.play();
    }
    CHECK(ground.run.next_bolt == bolts);
    CHECK(distance(ground.robot().position, ground.drone().position) > gap + 200);
    ground.play_until([&] { return ground.run.next_bolt > bolts; });
}

TEST_CASE(
    "a lost drone is sought along its track, and then in the branches for as long as it is remembered") {
    HuntingGround ground(std::uint64_t{5});
    ground.blind_robots();
    ground.protect();
    ground.add(RobotKind::chaser, {-100, 0});
    ground.play();
    const Vec2 last_seen = ground.drone().position;
    ground.tell_all(last_seen, {290, 0});
    ground.drone().position = {20, 20};
    const Vec2 track_end = along_track(*ground.contact(), ground.map, ground.dials, ground.run.ai.clock, 5);
    REQUIRE(track_end.x > last_seen.x + 300);

    ground.play_until([&] { return ground.doing() == Manoeuvre::search_track; });
    CHECK(ground.mind().plan.route.goal().y == last_seen.y);
    CHECK(ground.mind().plan.route.goal().x > last_seen.x + 300);
    ground.play_until([&] { return ground.doing() == Manoeuvre::search_branch; });
    std::set<std::pair<double, double>> goals;
    for (; ground.contact(); ground.play()) {
        REQUIRE(ground.doing() == Manoeuvre::search_branch);
        goals.emplace(ground.mind().plan.route.goal().x, ground.mind().plan.route.goal().y);
    }
    CHECK(goals.size() >= 6);
    ground.play_until([&] { return ground.doing() == Manoeuvre::patrol; });
}

TEST_CASE("allies split the branches") {
    HuntingGround ground(std::uint64_t{5});
    ground.blind_robots();
    for (const double x : {-40, 0, 40}) ground.add(RobotKind::chaser, {x, 0});
    const Vec2 last_seen = std::exchange(ground.drone().position, {20, 20});
    ground.play();
    ground.tell_all(last_seen);
    ground.play_until([&] {
        return std::ranges::all_of(
            ground.run.ai.minds, [](const Mind& mind) { return mind.plan.kind == Manoeuvre::search_branch; });
    });
    for (int index = 0; index < 3; ++index)
        CHECK(ground.mind(index).plan.route.goal() != ground.mind((index + 1) % 3).plan.route.goal());
}

TEST_CASE("in an arena, a robot that knows nothing sweeps until it finds a drone that hides") {
    for (const Map& layout : layouts()) {
        for (const Vec2 corner : {Vec2(14, 14), Vec2(1786, 1186)}) {
            HuntingGround ground(layout.walls());
            ground.add(RobotKind::chaser, {});
            ground.drone().position = corner;
            ground.play();
            ground.play_until([&] { return ground.contact().has_value(); });
        }
    }
}

TEST_CASE("an escort that knows of no drone returns to the Sentinel, and keeps station") {
    HuntingGround ground(std::uint64_t{2});
    ground.blind_robots();
    const Cell escorted = ground.add(RobotKind::sentinel, {}).id;
    ground.add(RobotKind::shooter, {900, 600}).escorted = escorted;
    ground.drone().position = {20, 20};
    const auto gap = [&] { return distance(ground.robot(0).position, ground.robot(1).position); };
    ground.play_until([&] { return gap() < 130; });
    for (int second = 0; second < 30; ++second) {
        ground.play(60);
        CHECK(gap() < 200);
        CHECK(ground.doing(1) == Manoeuvre::escort);
    }
}

TEST_CASE("a wounded chaser is offered no flank and no retreat") {
    HuntingGround ground({{24, 2, 1, 6}});
    ground.protect();
    ground.add(RobotKind::tank, {250, 0});
    ground.add(RobotKind::chaser, {550, 0}).health = 0.1;
    ground.play(60);
    REQUIRE(ground.mind(1).alert == Alert::attacking);
    REQUIRE_FALSE(ground.mind(1).candidates.empty());
    for (const Candidate& candidate : ground.mind(1).candidates)
        CHECK((candidate.kind == Manoeuvre::pursue || candidate.kind == Manoeuvre::hold));
}

}  // namespace
}  // namespace periapsis::wave_defence
