// Near-miss across the wire: what a player saw is what the server judges.
#include <doctest/doctest.h>

#include "client/games/near_miss/board.h"
#include "tests/world/world.h"

namespace periapsis::near_miss {
namespace {

constexpr Impairment far_link{.loss = 0.05, .delay = 100ms, .duplication = 0.05};

// Three people at three computers, in seats 0 to 2.
struct Friends {
    Friends() { world.start_playing(*party[0]); }

    void move_apart() {
        for (Client* client : party) client->line.impairment = far_link;
        world.run_for(2s);
    }
    RoundRow round_seen_by(int seat) const { return party[seat]->picture.view.only<RoundRow>(); }
    void await_turn(int seat) {
        REQUIRE(world.run_until(5s, [&] {
            const RoundRow round = round_seen_by(seat);
            return round.stage == Stage::aiming && round.turn == seat;
        }));
    }

    // `gap` ahead of the newest ball in the player's own picture, and `turn` from its heading.
    void drop_ahead(int seat, double gap, double turn) {
        Client& client = *party[seat];
        const Board board(client.picture);
        BallRow ball = board.ball_at({100, 100}, radians(30));
        if (!board.courses.empty()) {
            const Course& newest = board.courses.back();
            ball = board.ball_at(newest.at(ball.since) + unit(newest.velocity) * gap,
                                 angle_of(newest.velocity) + turn);
        }
        REQUIRE(board.is_legal(ball));
        const std::size_t answers = client.command_results.size();
        REQUIRE(client.session->inputs().give(0, Board::drop(ball)));
        REQUIRE(world.run_until(5s, [&] { return client.command_results.size() > answers; }));
        REQUIRE(client.command_results.back().refusal() == "");
        ball.id = static_cast<Cell>(sent.size());
        ball.seat = seat;
        sent.push_back(ball);
        world.run_for(1s);
    }

    World world;
    std::vector<Client*> party = world.gather("near-miss", 2);
    std::vector<BallRow> sent;
};

TEST_CASE_FIXTURE(Friends,
                  "at 100 ms and 5% loss, a drop that looked legal lands once, and all blame alike") {
    move_apart();
    // Each is a hair in front of a ball, which has rolled over that spot before the drop reaches the server.
    for (int ball = 0; ball < 20; ++ball) {
        await_turn(ball % 3);
        world.run_for(ball * 37ms);
        drop_ahead(ball % 3, 20.1, 0);
    }
    await_turn(2);
    drop_ahead(2, 20.1, pi);

    for (int seat = 0; seat < 3; ++seat) {
        const Client& client = *party[seat];
        CHECK(Board(client.picture).balls == sent);
        CHECK(client.command_results.size() == 7);
        CHECK(round_seen_by(seat).stage == Stage::contact);
        CHECK(round_seen_by(seat).earlier == 19);
        CHECK(round_seen_by(seat).later == 20);
        REQUIRE(client.events.size() == 22);
        CHECK(client.events.back().kind == static_cast<Cell>(EventKind::contact));
        CHECK(client.events.back().subject == 2);
    }
}

TEST_CASE_FIXTURE(Friends, "the others see where the player is aiming") {
    party[0]->session->inputs().set(
        0, {.held = line_button, .aim = Aim::pointer, .aim_angle = pi, .point = {300, 200}});
    move_apart();
    const auto aim = party[1]->picture.view.only<AimRow>();
    CHECK(std::array{aim.x, aim.y, aim.heading, aim.has_line} == std::array{300, 200, 2048, 1});
}

TEST_CASE_FIXTURE(Friends, "in mid-match the owner can freeze the field, and a guest cannot") {
    CHECK(world.ask(*party[1], option_request("field", "frozen")) == "not_allowed");
    CHECK(world.ask(*party[0], option_request("think", "5")) == "not_allowed");
    CHECK(round_seen_by(1).is_live == 1);

    CHECK(world.ask(*party[0], option_request("field", "frozen")).empty());
    world.run_for(200ms);
    const double frozen_at = Board(party[1]->picture).moment;
    world.run_for(1s);
    CHECK(round_seen_by(1).is_live == 0);
    CHECK(Board(party[1]->picture).moment == frozen_at);

    CHECK(world.ask(*party[0], option_request("field", "live")).empty());
    world.run_for(1s);
    CHECK(Board(party[1]->picture).moment > frozen_at);
}

TEST_CASE_FIXTURE(Friends, "over rematches the first turn rotates, and the losses add up") {
    for (const int first : {0, 1, 2, 0}) {
        CHECK(round_seen_by(0).turn == first);
        drop_ahead(first, 0, 0);
        await_turn((first + 1) % 3);
        drop_ahead((first + 1) % 3, 100, pi);
        REQUIRE(world.run_until(10s, [this] { return party[0]->is_in(pb::RESULTS); }));
        world.start_playing(*party[0]);
    }
    for (const Client* client : party) {
        CHECK(client->room().seats(0).losses() == 1);
        CHECK(client->room().seats(1).losses() == 2);
        CHECK(client->room().seats(2).losses() == 1);
    }
}

}  // namespace
}  // namespace periapsis::near_miss
