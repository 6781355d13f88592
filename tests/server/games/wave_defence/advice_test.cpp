// Who asks the advisor, what they tell it, and which answers act.
#include "server/games/wave_defence/advice.h"

#include <set>

#include "server/games/wave_defence/drones.h"
#include "tests/server/games/wave_defence/hunting_ground.h"

namespace periapsis::wave_defence {
namespace {

struct Asking : HuntingGround {
    Asking() : HuntingGround({{24, 2, 1, 6}}) {
        run.is_advised = true;
        protect();
    }

    Question await_question() {
        play_until([this] { return has_question(run); });
        return *take_question(run);
    }

    Verdict answer(const Question& question, const std::string& name) {
        const auto option = std::ranges::find(question.options, name, &Question::Option::name);
        REQUIRE(option != question.options.end());
        return take_advice(run, {question.topic, 0, static_cast<int>(option - question.options.begin()), 1});
    }
};

// A tank that is striking, and has just asked.
struct TankAsks : Asking {
    TankAsks() {
        add(RobotKind::tank, {300, 0});
        question = await_question();
        REQUIRE(doing() == Manoeuvre::strike);
    }

    Question question;
};

TEST_CASE_FIXTURE(TankAsks, "an answer changes what a robot does, and holds for 3 s") {
    Run unadvised = run;
    CHECK(answer(question, "retreat") == Verdict::accepted);
    for (int tick = 0; tick < 179; ++tick) {
        // Not even a drone that keeps jumping about breaks it.
        if (tick % 50 == 20) drone().position.y = tick % 100 == 20 ? 800 : 600;
        play();
        step(unadvised, inputs);
        REQUIRE(doing() == Manoeuvre::retreat);
    }
    CHECK(mind().plan.chooser == Chooser::advisor);
    CHECK(distance(robot().position, Yard::middle) >
          distance(unadvised.robots[0].position, Yard::middle) + 150);
    play(12);
    CHECK(mind().plan.chooser == Chooser::planner);
    CHECK(doing() != Manoeuvre::retreat);
}

TEST_CASE_FIXTURE(TankAsks, "an answer that confirms the plan leaves its route alone") {
    play(10);
    const Route route = mind().plan.route;
    CHECK(answer(question, "strike") == Verdict::accepted);
    CHECK(mind().plan.route == route);
}

TEST_CASE_FIXTURE(TankAsks, "no set of candidates is asked about twice") {
    CHECK(await_question().topic.revision > question.topic.revision);
}

TEST_CASE_FIXTURE(TankAsks, "an answer is rejected") {
    Verdict expected = Verdict::accepted;
    SUBCASE("once the advisor is off") {
        run.is_advised = false;
        expected = Verdict::other_run;
    }
    SUBCASE("for a robot that has been destroyed") {
        damage_robot(run, robot(), 100, 0);
        play();
        expected = Verdict::unit_gone;
    }
    SUBCASE("for a robot that has planned again") {
        play_until([this] { return mind().revision > question.topic.revision; });
        expected = Verdict::superseded;
    }
    SUBCASE("when the drone has moved more than 180") {
        drone().position.y += 181;
        play(12);
        expected = Verdict::target_moved;
    }
    SUBCASE("but not when it has moved less") {
        drone().position.y += 179;
        play(12);
    }
    SUBCASE("when the drone has gone out of sight") {
        blind_robots();
        play(12);
        expected = Verdict::sight_changed;
    }
    SUBCASE("when the robot has been wounded") {
        robot().health = 1;
        play(6);
        expected = Verdict::wounded;
    }
    const std::vector<Mind> minds = run.ai.minds;
    CHECK(answer(question, "hold") == expected);
    CHECK((run.ai.minds == minds) == (expected != Verdict::accepted));
}

TEST_CASE_FIXTURE(Asking, "a wounded robot takes advice to withdraw, and no other") {
    add(RobotKind::tank, {300, 0}).health = 1;
    const Question question = await_question();
    CHECK(answer(question, "hold") == Verdict::wounded);
    CHECK(answer(question, "retreat") == Verdict::accepted);
}

TEST_CASE_FIXTURE(TankAsks, "switching the advisor off ends its choices at once") {
    REQUIRE(answer(question, "hold") == Verdict::accepted);
    drop_advice(run);
    CHECK(mind().plan.chooser == Chooser::planner);
    play(45);
    CHECK(doing() == Manoeuvre::strike);
}

TEST_CASE_FIXTURE(Asking, "only a robot with a sighting or a strange sound asks, and a simple one never") {
    blind_robots();
    add(RobotKind::shooter, {300, 0});
    add(RobotKind::chaser, {300, 100});
    for (int tick = 0; tick < 300; ++tick) {
        play();
        REQUIRE_FALSE(has_question(run));
    }
    make_noise(run, {NoiseKind::blast, drone().position});
    CHECK(await_question().unit_name == "shooter 0");
    CHECK_FALSE(has_question(run));
}

TEST_CASE_FIXTURE(Asking, "robots and the pilot all get their turns") {
    dials.bullet_damage = 0;
    for (int index = 0; index < 5; ++index) add(RobotKind::shooter, heading(index) * 300.0);
    set_autoplay(run, 0, true);
    std::set<Cell> askers;
    for (int turn = 0; turn < 12; ++turn) {
        askers.insert(await_question().topic.unit);
        play(39);
    }
    CHECK(askers.size() == 6);
}

TEST_CASE("a robot's question holds only what it knows") {
    const auto question_with_drone_at = [](Vec2 place) {
        HuntingGround ground(HuntingGround::divided());
        ground.run.is_advised = true;
        ground.add(RobotKind::shooter, {600, 0});
        ground.drone().position = place;
        ground.play();
        ground.tell_all({1234, 987});
        ground.play_until([&] { return has_question(ground.run); });
        const Question question = *take_question(ground.run);
        std::string text = question.state;
        for (const Question::Option& option : question.options) text += option.facts;
        return text;
    };
    CHECK(question_with_drone_at({900, 600}).find("[1234,987]") != std::string::npos);
    CHECK(question_with_drone_at({900, 600}) == question_with_drone_at({77, 55}));
}

TEST_CASE_FIXTURE(Asking, "autoplay asks about what is on its screen, and an answer changes where it flies") {
    dials.advise_robots = dials.bullet_damage = 0;
    root_robots();
    add(RobotKind::splitter, {0, 330});
    add(RobotKind::tank, {-870, -570});
    play(30);
    CHECK_FALSE(has_question(run));
    set_autoplay(run, 0, true);
    const Question question = await_question();
    CHECK(question.seat == 0);
    CHECK(question.state.find("splitter") != std::string::npos);
    CHECK(question.state.find("tank") == std::string::npos);

    SUBCASE("it goes where it is told") {
        REQUIRE(answer(question, "move off") == Verdict::accepted);
        play(170);
        CHECK(distance(drone().position, Yard::middle + Vec2(400, 0)) < 130);
    }
    SUBCASE("unless the robot has moved on") {
        robot().position.x += 181;
        CHECK(answer(question, "move off") == Verdict::target_moved);
    }
    SUBCASE("or has gone") {
        run.robots.erase(run.robots.begin());
        CHECK(answer(question, "move off") == Verdict::sight_changed);
    }
    SUBCASE("or the player has taken over") {
        set_autoplay(run, 0, false);
        CHECK(answer(question, "move off") == Verdict::unit_gone);
    }
}

}  // namespace
}  // namespace periapsis::wave_defence
