// AdviceReply bots in the arena, and the rules for advice that all games share.
#include "server/games/black_hole/advice.h"

#include <doctest/doctest.h>

#include "server/games/black_hole/bots.h"
#include "server/games/black_hole/game.h"
#include "server/games/black_hole/rounds.h"
#include "server/games/black_hole/steering.h"
#include "tests/server/games/black_hole/field.h"

namespace periapsis::black_hole {
namespace {

// A bot, and three people who do nothing.
MatchSetup advised_setup() {
    return setup_for({"level2", "pulse", "pulse", "pulse"}, {{"bots", "advised"}});
}

struct BotAsks {
    BotAsks() {
        while (!has_question(arena)) play(1);
        question = *take_question(arena);
    }

    void play(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) step(arena, std::array<Input, seat_count>{});
    }
    Verdict answer(int choice) { return take_advice(arena, {question.topic, 0, choice, 1}); }

    Dials dials{.hole_strength = 0};
    Arena arena = start(dials, advised_setup());
    Seat& bot = arena.seats[0];
    Question question;
};

TEST_CASE_FIXTURE(BotAsks, "an arena bot offers up to three goals every 4 s") {
    CHECK(question.options.size() == 3);
    play(239);
    CHECK_FALSE(has_question(arena));
    play(1);
    CHECK(has_question(arena));
}

TEST_CASE_FIXTURE(BotAsks, "an answer biases a bot's steering for 6 s, and the survival veto still wins") {
    Arena unadvised = arena;
    REQUIRE(answer(2) == Verdict::accepted);
    const Vec2 refuge = bot.goals[2].place;
    CHECK(bot.ship.bot.advised_until == arena.tick + 360);
    play(180);
    for (int tick = 0; tick < 180; ++tick) step(unadvised, std::array<Input, seat_count>{});
    CHECK(distance(bot.ship.position, refuge) + 100 < distance(unadvised.seats[0].ship.position, refuge));

    bot.ship.position = -unit(refuge) * (arena.hole_radius + 30);
    bot.ship.velocity = unit(refuge) * 200.0;
    CHECK(bot_controls(arena, 0).input.move == escape_thrust(arena, bot).value());
}

TEST_CASE_FIXTURE(BotAsks, "an answer to an arena bot is rejected") {
    Ship& foe = arena.seats[bot.goals[0].foe].ship;
    SUBCASE("in another round") {
        begin_round(arena);
        CHECK(answer(0) == Verdict::other_run);
        while (arena.stage != Stage::play) play(1);
        CHECK(answer(0) == Verdict::superseded);
    }
    SUBCASE("if it has fallen") {
        bot.ship.alive = false;
        CHECK(answer(0) == Verdict::unit_gone);
    }
    SUBCASE("if its foe has") {
        foe.alive = false;
        CHECK(answer(0) == Verdict::sight_changed);
    }
    SUBCASE("if its foe has moved more than 180") {
        foe.position.x += 181;
        CHECK(answer(0) == Verdict::target_moved);
    }
    CHECK(bot.ship.bot.advised_until == 0);
}

TEST_CASE("in any game, advice is at most 2.5 s old, and has a confidence of at least 0.25") {
    const auto game = make_game();
    const auto match = game->start(advised_setup());
    std::vector<Event> events;
    while (!match->has_question()) match->step(std::array<Input, seat_count>{}, events);
    const Topic topic = match->take_question()->topic;
    CHECK(offer_advice(*match, {topic, 1000, 0, 1}, 1151) == Verdict::too_old);
    CHECK(offer_advice(*match, {topic, 1000, 0, 0.249}, 1000) == Verdict::unsure);
    CHECK(offer_advice(*match, {topic, 1000, 0, 0.25}, 1150) == Verdict::accepted);
}

}  // namespace
}  // namespace periapsis::black_hole
