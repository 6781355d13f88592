// The Stomper, its squad, and wreckage.
#include "server/games/wave_defence/spawning.h"
#include "tests/server/games/wave_defence/hunting_ground.h"

namespace periapsis::wave_defence {
namespace {

bool is_coming_down(const Robot& robot) {
    return robot.is_airborne() && robot.tell != Tell::none;
}

TEST_CASE("Stompers come from wave 3, in tactical rooms alone") {
    const auto comes = [](const char* robots, int wave) {
        Outing outing(with_options(setup_for(1, wave), "waves", robots));
        outing.run.sent = 5;
        bool has_come = false;
        for (int draw = 0; draw < 500; ++draw)
            has_come = has_come || draw_kind(outing.run) == RobotKind::stomper;
        return has_come;
    };
    CHECK_FALSE(comes("tactical", 2));
    CHECK(comes("tactical", 3));
    CHECK_FALSE(comes("classic", 9));
}

TEST_CASE("a Stomper flies over walls with inertia, folds for 1.3 s, and takes 2 health") {
    HuntingGround ground(HuntingGround::divided());
    ground.add(RobotKind::stomper, {700, 0});
    ground.play();
    ground.tell_all(ground.drone().position);
    while (ground.robot().tell == Tell::none) {
        const Vec2 before = ground.robot().velocity;
        ground.play();
        REQUIRE(distance(before, ground.robot().velocity) <= about(300 * tick_s));
        REQUIRE(length(ground.robot().velocity) <= about(200));
        REQUIRE(ground.run.tick < 1000);
    }
    CHECK(ground.robot().mark == ground.drone().position);
    CHECK(ground.play_until([&] { return ground.robot().tell == Tell::attacking; }) == 78);
    CHECK(ground.record().health == 5);
    CHECK(distance(ground.robot().position, ground.robot().mark) < 15);
    ground.play_until([&] { return ground.robot().tell == Tell::landed; });
    CHECK(ground.record().health == 3);
}

TEST_CASE("a committed drop cannot follow a dodge, and reaches 60 from its mark") {
    for (const auto& [dodge, health] : {std::pair(59, 3), {61, 5}}) {
        HuntingGround ground;
        ground.add(RobotKind::stomper, {300, 0});
        ground.play_until([&] { return is_coming_down(ground.robot()); });
        const Vec2 mark = ground.robot().mark;
        ground.drone().position.y += dodge;
        ground.play_until([&] { return ground.robot().tell == Tell::landed; });
        CHECK(ground.robot().position == mark);
        const int expected = health;
        CHECK(ground.record().health == expected);
    }
}

TEST_CASE("the lead aims for a crossing ahead of a moving drone") {
    HuntingGround ground;
    ground.drone().position = {100, 600};
    ground.inputs[0].move = {0.4, 0};
    ground.add(RobotKind::stomper, {500, 200});
    ground.play_until([&] { return is_coming_down(ground.robot()); });
    CHECK(ground.robot().mark.x > ground.drone().position.x + 150);
    ground.play_until([&] { return ground.robot().tell == Tell::landed; });
    CHECK(ground.record().health == 3);
}

TEST_CASE(
    "of several Stompers one leads, one spots, the rest cover different ways out, and only the lead drops") {
    HuntingGround ground(std::uint64_t{4});
    ground.protect();
    for (int index = 0; index < 5; ++index) ground.add(RobotKind::stomper, heading(index) * 240.0);
    ground.play(30);
    const auto with_role = [&](Role role) {
        return std::ranges::count(ground.run.ai.minds, role, &Mind::role);
    };
    CHECK(with_role(Role::lead) == 1);
    CHECK(with_role(Role::spotter) == 1);
    CHECK(with_role(Role::support) == 3);
    ground.play(45);
    std::vector<Vec2> goals;
    for (const Mind& mind : ground.run.ai.minds) {
        if (mind.role != Role::support) continue;
        for (const Vec2 other : goals) CHECK(distance(other, mind.plan.route.goal()) > 100);
        goals.push_back(mind.plan.route.goal());
    }

    for (int tick = 0; tick < 60 * ticks_per_second; ++tick) {
        ground.play();
        REQUIRE(std::ranges::count_if(ground.run.robots, is_coming_down) <= 1);
        const auto dropping = std::ranges::find_if(ground.run.robots, is_coming_down);
        if (dropping != ground.run.robots.end()) REQUIRE(mind_of(ground.run, *dropping)->role == Role::lead);
    }
    CHECK(ground.count_events(EventKind::stomp) > 10);
}

TEST_CASE("a lead keeps its lease for 12 s, and for longer while it gains ground") {
    const Dials dials;
    const auto ticks_as_lead = [&dials](double gain_per_s) {
        std::array<Mind, 2> minds{Mind{.id = 1}, Mind{.id = 2}};
        Leases leases;
        for (Tick now = 1; now < 30 * ticks_per_second; ++now) {
            for (Mind& mind : minds) {
                learn(mind.knowledge, {.seen_at = now});
                mind.knowledge.in_sight = 1;
            }
            // The second starts further off, and is at once much nearer.
            const std::array<Flyer, 2> flyers{{{minds.data(), {500 - gain_per_s * now * tick_s, 0}, true},
                                               {&minds[1], {0, now == 1 ? 550 : 100}, true}}};
            assign_roles(leases, flyers, dials, now);
            if (minds[0].role != Role::lead) return now - 1;
        }
        return Tick{0};
    };
    CHECK(ticks_as_lead(0) == 720);
    CHECK(ticks_as_lead(1) == 720);
    CHECK(ticks_as_lead(2) == 0);
}

TEST_CASE("a supporting Stomper lands in a corridor and bars it, without doing harm") {
    HuntingGround ground({{0, 5, 36, 1}, {0, 11, 36, 1}});
    ground.drone().position = {1050, 450};
    ground.dials.stomp_damage = 0;
    for (const double x : {200, -220, 240}) ground.add(RobotKind::stomper, {x, 0});
    const auto blocker = [&] { return std::ranges::find(ground.run.robots, Tell::blocking, &Robot::tell); };
    ground.play_until(
        [&] { return blocker() != ground.run.robots.end() && blocker()->radius == max_body_radius; });
    ground.drone().position = blocker()->position - Vec2(100, 0);
    ground.inputs[0].move = {1, 0};
    ground.play(30);
    CHECK(distance(ground.drone().position, blocker()->position) >= about(74));
    CHECK(ground.drone().position.x < blocker()->position.x);
    CHECK(ground.record().health == 5);
}

TEST_CASE("a large tactical robot bursts into wreckage that slides, stops and fades") {
    HuntingGround ground;
    damage_robot(ground.run, ground.add(RobotKind::shooter, {500, 0}), 100, 0);
    CHECK(ground.run.wreckage.empty());
    damage_robot(ground.run, ground.add(RobotKind::tank, {500, 0}), 100, 0);
    REQUIRE(ground.run.wreckage.size() == 5);
    ground.play_until([&] { return ground.run.wreckage[0].fades_at != 0; });
    CHECK(distance(ground.run.wreckage[0].position, ground.drone().position + Vec2(500, 0)) > 70);
    ground.play_until([&] { return ground.run.wreckage.empty(); });

    Yard classic;
    damage_robot(classic.run, classic.add(RobotKind::tank, {500, 0}), 100, 0);
    CHECK(classic.run.wreckage.empty());
}

TEST_CASE("wreckage hurts drones and robots while it moves, but not a Stomper in its drop") {
    HuntingGround ground;
    ground.root_robots();
    ground.blind_robots();
    const auto throw_at = [&](Vec2 place, double speed) {
        ground.run.wreckage = {{.position = place - Vec2(10, 0), .velocity = {speed, 0}}};
        ground.play();
    };
    throw_at(ground.drone().position, 0);
    CHECK(ground.record().health == 5);
    throw_at(ground.drone().position, 200);
    CHECK(ground.record().health == 4);

    Robot& stomper = ground.add(RobotKind::stomper, {300, 0});
    throw_at(stomper.position, 200);
    CHECK(stomper.health == 8);
    stomper.mark = stomper.position;
    stomper.target = 0;
    stomper.tell = Tell::attacking;
    stomper.tell_until = ground.run.tick + 10;
    throw_at(stomper.position, 200);
    CHECK(stomper.health == 8);
}

}  // namespace
}  // namespace periapsis::wave_defence
