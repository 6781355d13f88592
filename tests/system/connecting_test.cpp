// A connection ends in play or in a true message.
#include <doctest/doctest.h>

#include "tests/world/puppet.h"
#include "tests/world/toy_game.h"
#include "tests/world/world.h"

namespace periapsis {
namespace {

constexpr Endpoint dead_address{server_endpoint.ip + 50, default_port};

bool was_told(const Client& client, const std::string& words) {
    return client.state().ending && client.state().ending.value().text.find(words) != std::string::npos;
}

TEST_CASE("on a path that drops large datagrams, the player is told so within 10 s") {
    for (const std::size_t max_bytes : {576, 1100, 1199}) {
        World world;
        world.impairment = {.delay = 50ms, .max_bytes = max_bytes};
        Client& client = world.connect();
        client.session->enter(to_create("toy"));
        world.run_for(10s);
        CHECK(was_told(client, "larger messages do not arrive"));
    }
}

TEST_CASE("a swarm on such a path gives up") {
    World world;
    Swarm& swarm =
        world.launch_swarm({.games = {"near-miss"}, .players = 2, .impairment = {.max_bytes = 1100}});
    CHECK(swarm.tally().refused == 2);
    CHECK(swarm.tally().trouble.find("larger messages") != std::string::npos);
}

TEST_CASE("a player whose path narrows in a room is told why they cannot get back") {
    World world;
    Client& client = world.enter(to_create("toy"));
    client.line.impairment.max_bytes = 1100;
    ++client.line.port_changes;
    world.run_for(50s);
    CHECK(client.state().is_reconnecting);
    world.run_for(20s);
    CHECK(was_told(client, "larger messages do not arrive"));
}

TEST_CASE("a request that the server never answers ends in a message") {
    World world;
    world.is_stalled = true;
    Puppet puppet(world.network, server_endpoint, world.identity);
    puppet.answers.emplace_back().mutable_welcome();
    Client& client = world.connect();
    client.session->enter(to_create("toy"));
    world.run_until(70s, [&] {
        puppet.run_once(world.now);
        puppet.transport.sweep();
        return client.state().ending.has_value();
    });
    CHECK(was_told(client, "too busy to answer"));
}

TEST_CASE("each of a name's addresses is tried") {
    for (const std::size_t dead : {1, 15}) {
        World world;
        for (Ip ip = dead_address.ip; world.name_records.size() < dead; ++ip)
            world.name_records.push_back({ip, default_port});
        world.name_records.push_back(server_endpoint);
        Client& client = world.enter(to_create("toy"));
        CHECK(world.run_until(5s, [&] { return client.is_in(pb::LOBBY); }));
    }
}

TEST_CASE("a name whose address changes during a restart is followed, from any shard") {
    World world({.shards = 2});
    world.name_records = {server_endpoint};
    const std::array owners{&world.enter(to_create("toy")), &world.enter(to_create("toy"))};
    world.run_for(100ms);
    world.listens_at = dead_address;
    world.restart_server();
    world.run_for(10s);
    world.name_records = {world.listens_at};
    world.run_for(5s);
    for (const Client* owner : owners) CHECK(owner->session->resumes() == 1);
}

TEST_CASE("a name that cannot be found, or whose look-up hangs, is named") {
    const TimePoint start(1h);
    const auto ending_with = [start](const FindServer& find_server) {
        Session session({{"nowhere.test"}, find_server}, start);
        for (TimePoint now = start; now <= start + connect_limit; now += 100ms) session.update(now);
        return session.state().ending.value_or(Ending()).text;
    };
    CHECK(ending_with([](TimePoint) { return std::vector<Endpoint>(); }) ==
          "The look-up of \"nowhere.test\" got no answer.");
    CHECK(ending_with([](TimePoint) -> std::vector<Endpoint> { throw std::runtime_error("no such name"); }) ==
          "No such name.");
}

TEST_CASE("a paused match is still there after its computer has slept") {
    World world;
    Client& player = world.enter(to_create("toy"));
    world.start_playing(player);
    world.ask(player, pause_request(true));
    player.is_suspended = true;
    SUBCASE("if both stop together") {}
    SUBCASE("if the server saw the game stop first") {
        world.run_for(2s);
    }
    world.now += 310s;
    player.is_suspended = false;
    world.run_for(5s);
    CHECK(player.trouble() == "");
    CHECK(player.room().paused());
    CHECK_FALSE(player.state().is_reconnecting);
    world.ask(player, pause_request(false));
    const std::uint64_t before = player.session->snapshots_decoded();
    world.run_for(1s);
    CHECK(player.session->snapshots_decoded() > before + 55);
}

TEST_CASE("someone who is joining as the server restarts gets in by themselves") {
    // Each stage of the handshake, the redirect and the request takes a round trip.
    for (Duration head_start = 0ms; head_start < 400ms; head_start += 20ms) {
        for (const bool is_crash : {false, true}) {
            INFO((head_start / 1ms), " ms ahead; a crash: ", is_crash);
            World world({.shards = 2});
            world.enter(to_create("toy"));
            const std::string code = world.enter(to_create("toy")).code();
            world.impairment.delay = 20ms;
            Client& guest = world.connect();
            guest.session->enter(to_join(code));
            world.run_for(head_start);
            if (!is_crash) world.shut_server_down();
            world.is_stalled = is_crash;
            world.run_for(3s);
            world.is_stalled = false;
            world.restart_server_with_shards(1);
            world.run_for(8s);
            REQUIRE(guest.trouble() == "");
            CHECK(guest.code() == code);
            CHECK(guest.room().members_size() == 2);
        }
    }
}

TEST_CASE("they wait a minute for a server that has said that it is restarting") {
    World world;
    Client& guest = world.connect();
    world.run_for(100ms);
    world.shut_server_down();
    world.run_for(58s);
    CHECK(guest.state().server_is_restarting);
    CHECK(guest.trouble() == "");
    world.run_for(4s);
    CHECK(guest.trouble() == "lost");
}

TEST_CASE("a key is released when the window stops saying that it is down") {
    World world;
    Client& player = world.enter(to_create("toy"));
    world.start_playing(player);
    player.session->inputs().set(0, {.held = 1}, world.now + 300ms);
    world.run_for(250ms);
    CHECK(player.picture.view.only<toy::SeatRow>().held == 1);
    world.run_for(150ms);
    CHECK(player.picture.view.only<toy::SeatRow>().held == 0);
}

TEST_CASE("whoever comes to a paused match sees the paused scene") {
    World world;
    Client& owner = world.enter(to_create("toy"));
    world.start_playing(owner);
    owner.session->inputs().give(0, {toy::add, {7}});
    world.run_for(700ms);
    world.ask(owner, pause_request(true));
    SUBCASE("as it was paused") {}
    SUBCASE("after a restart") {
        world.restart_server();
        world.run_for(3s);
    }
    world.impairment.loss = 0.2;
    for (const bool watches : {true, false}) {
        Client& guest = world.enter(to_join(owner.code(), watches));
        REQUIRE(world.run_until(5s, [&] { return guest.picture.match != nullptr; }));
        CHECK(guest.room().paused());
        CHECK(guest.picture.view.only<toy::SeatRow>().sum == 7);
    }
}

TEST_CASE("a member's requests take effect in the order that they were sent") {
    World world;
    Client& owner = world.enter(to_create("toy"));
    const auto seats_after = [&](std::initializer_list<int> counts) {
        for (const int count : counts) owner.session->request(players_request(count));
        world.run_for(200ms);
        CHECK(owner.trouble() == "");
        return owner.seats().size();
    };
    CHECK(seats_after({3, 1}) == 1);
    CHECK(seats_after({2, 3}) == 3);
    CHECK(seats_after({1, 3, 0, 2}) == 2);
    owner.session->request(players_request(3));
    CHECK(world.ask(owner, seat_request(2, pb::SEAT_OFF)) == "not_allowed");
    CHECK(owner.seats().size() == 3);
}

TEST_CASE("a room that fails while it is saved or shown closes, and the others play on") {
    World world;
    Client& unlucky = world.enter(to_create("toy"));
    Client& other = world.enter(to_create("toy"));
    world.start_playing(unlucky);
    world.start_playing(other);
    SUBCASE("with its progress") {
        unlucky.session->inputs().give(0, {toy::break_saving});
    }
    SUBCASE("with a change to the room") {
        unlucky.session->inputs().give(0, {toy::break_saving});
        world.run_for(40ms);
        unlucky.session->request(lock_request(true));
    }
    SUBCASE("in a snapshot") {
        unlucky.session->inputs().give(0, {toy::break_viewing});
    }
    world.run_for(1s);
    CHECK(unlucky.trouble() == "room_closed");
    CHECK(world.metric("room_failures_total") == 1);
    CHECK(world.checkpoints.size() == 1);
    const std::uint64_t before = other.session->snapshots_decoded();
    world.run_for(1s);
    CHECK(other.session->snapshots_decoded() > before + 55);
}

}  // namespace
}  // namespace periapsis
