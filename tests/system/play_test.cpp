// Inputs, commands, events and whole matches, across the wire.
#include <doctest/doctest.h>

#include "tests/world/toy_game.h"
#include "tests/world/world.h"

namespace periapsis {
namespace {

constexpr Impairment bad_link{.loss = 0.2, .delay = 40ms, .jitter = 30ms, .duplication = 0.1};

toy::SeatRow seat_seen_by(const Client& client, int seat) {
    return client.picture.view.rows<toy::SeatRow>().at(seat);
}

TEST_CASE("on a bad link, each tap, command and event counts once") {
    World world;
    const auto party = world.gather("toy", 1);
    world.start_playing(*party[0]);
    for (Client* client : party) client->line.impairment = bad_link;

    for (int turn = 1; turn <= 40; ++turn) {
        party[1]->session->inputs().set(0, {.pressed = 1});
        REQUIRE(party[1]->session->inputs().give(0, {toy::add, {turn}}));
        world.run_for(400ms);
    }
    world.run_for(5s);
    for (const Client* client : party) {
        CHECK(seat_seen_by(*client, 1).presses == 40);
        CHECK(seat_seen_by(*client, 1).sum == 40 * 41 / 2);
        REQUIRE(client->events.size() == 40);
        for (int turn = 1; turn <= 40; ++turn) CHECK(client->events[turn - 1].x == turn);
    }
}

TEST_CASE("silence lets go of a held button") {
    World world;
    const auto party = world.gather("toy", 1);
    world.start_playing(*party[0]);
    party[1]->session->inputs().set(0, {.held = 1});
    world.run_for(200ms);
    CHECK(seat_seen_by(*party[0], 1).held == 1);

    party[1]->line.cut_until = world.now + 1min;
    world.run_for(400ms);
    CHECK(seat_seen_by(*party[0], 1).held == 0);
}

TEST_CASE("two people at one computer each drive their own seat, and a spectator drives none") {
    World world;
    Client& pair = world.enter(to_create("toy"));
    world.ask(pair, players_request(2));
    Client& spectator = world.enter(to_join(pair.code(), true));
    world.start_playing(pair);

    pair.session->inputs().set(0, {.held = 1});
    pair.session->inputs().set(1, {.held = 2});
    pair.session->inputs().set(2, {.held = 4});
    spectator.session->inputs().set(0, {.held = 8});
    spectator.session->inputs().give(0, {toy::finish});
    world.run_for(200ms);
    CHECK(seat_seen_by(spectator, 0).held == 1);
    CHECK(seat_seen_by(spectator, 1).held == 2);
    CHECK(seat_seen_by(spectator, 2).held == 0);
    CHECK(spectator.command_results.at(0).refusal() == "You are not playing just now.");
}

TEST_CASE("a refused command comes back with the game's reason") {
    World world;
    Client& player = world.enter(to_create("toy"));
    world.start_playing(player);
    player.session->inputs().give(0, {toy::refuse});
    world.run_for(200ms);
    REQUIRE(player.command_results.size() == 1);
    CHECK(player.command_results[0].refusal() == "No.");
}

TEST_CASE("a fault closes its own room, tells the players and logs the seed, and the rest play on") {
    World world;
    const auto unlucky = world.gather("toy", 1);
    Client& other = world.enter(to_create("toy"));
    world.start_playing(*unlucky[0]);
    world.start_playing(other);

    unlucky[0]->session->inputs().give(0, {toy::fail});
    const std::uint64_t before = other.session->snapshots_decoded();
    world.run_for(1s);
    CHECK(unlucky[1]->trouble() == "room_closed");
    CHECK(world.has_logged("with seed"));
    CHECK(world.metric("room_failures_total") == 1);
    CHECK(other.session->snapshots_decoded() - before >= 59);
}

TEST_CASE("a paused match stands still, and only someone who plays alone can pause") {
    World world;
    Client& player = world.enter(to_create("toy"));
    world.start_playing(player);
    CHECK(world.ask(player, pause_request(true)).empty());
    const double ticks = world.metric("ticks_total");
    world.run_for(3s);
    CHECK(world.metric("ticks_total") == ticks);
    CHECK_FALSE(player.state().is_reconnecting);

    Client& guest = world.enter(to_join(player.code()), "Bo");
    CHECK(guest.room().paused());
    CHECK(world.ask(guest, pause_request(false)).empty());
    CHECK(world.ask(player, pause_request(true)) == "not_allowed");
    CHECK(world.metric("ticks_total") > ticks);
}

TEST_CASE("a stranger who takes a seat in a public room ends its pause") {
    World world;
    Client& player = world.enter(to_create("toy", true));
    world.start_playing(player);
    world.ask(player, pause_request(true));
    CHECK_FALSE(world.enter(to_quick_match("toy")).room().paused());
}

TEST_CASE("in every game, swarm players finish matches at 5% loss and 50 ms each way") {
    for (const std::string& game : scripted_games()) {
        CAPTURE(game);
        World world;
        // A lucky run could otherwise go on for sixty waves.
        world.set_dial("wave-defence", "toughness_per_wave", 1);
        Swarm& swarm = world.launch_swarm({.games = {game}, .players = 4, .impairment = {0.05, 50ms}});
        CHECK(world.run_until(30min, [&] { return swarm.tally().measures.matches == 1; }));
        CHECK(swarm.tally().refused + swarm.tally().dropped == 0);
        CHECK(world.metric("matches_finished_total{game=\"" + game) == 1);
        CHECK(world.has_logged("match 1 started"));
        CHECK(world.has_logged("match 1 ended"));
        CHECK(world.network.largest_datagram <= 1200);
    }
}

TEST_CASE("on a clean link, each player gets 60 snapshots a second and a smooth picture") {
    World world;
    Swarm& swarm = world.launch_swarm({.games = {"black-hole"}, .rooms = 2, .players = 4});
    world.run_for(7s);
    Measures& measures = swarm.tally().measures = {};
    world.run_for(5s);
    CHECK(measures.snapshots >= 8 * 5 * 60 - 8);
    CHECK(measures.live_frames > 0);
    CHECK(measures.smooth_frames == measures.live_frames);
}

}  // namespace
}  // namespace periapsis
