// A server of several shards is still one server to its players and its operator.
#include <doctest/doctest.h>

#include <set>

#include "tests/world/puppet.h"
#include "tests/world/world.h"

namespace periapsis {
namespace {

constexpr Endpoint second_port{server_endpoint.ip, default_port + 1};

std::map<std::string, std::int64_t> shards_by_code(World& world) {
    std::map<std::string, std::int64_t> shards;
    const boost::json::value rooms = world.report("rooms");
    for (const boost::json::value& room : rooms.as_array())
        shards[std::string(room.at("code").as_string())] = room.at("shard").as_int64();
    return shards;
}

std::ptrdiff_t rooms_on(World& world, int shard) {
    return std::ranges::count_if(shards_by_code(world),
                                 [shard](const auto& room) { return room.second == shard; });
}

// The first room goes on the first shard, so this one goes on the second.
Client& open_far_room(World& world, const pb::Enter& request = to_create("toy")) {
    world.enter(request);
    Client& owner = world.enter(request);
    REQUIRE(shards_by_code(world).at(owner.code()) == 1);
    return owner;
}

TEST_CASE("a rush of rooms spreads evenly, and each can be joined and watched through the first port") {
    World world({.shards = 3});
    Swarm& swarm = world.launch_swarm({.games = scripted_games(), .rooms = 30, .players = 2});
    CHECK(swarm.tally().seated == 60);
    for (int shard = 0; shard < 3; ++shard) CHECK(rooms_on(world, shard) == 10);
    for (const auto& room : shards_by_code(world))
        CHECK(world.enter(to_join(room.first, true)).code() == room.first);
    CHECK(world.metric("players{kind=\"spectator") == 30);
}

TEST_CASE("a new room goes where rooms have closed") {
    World world({.shards = 2});
    open_far_room(world).session->leave(world.now);
    world.run_for(1s);
    world.enter(to_create("toy"));
    CHECK(rooms_on(world, 1) == 1);
}

TEST_CASE("the list and quick match span the shards") {
    World world({.shards = 2});
    world.enter(to_create("near-miss", true));
    const Client& far = world.enter(to_create("black-hole", true));
    REQUIRE(rooms_on(world, 1) == 1);
    Client& browser = world.connect();
    world.run_for(100ms);
    world.ask(browser, list_request(0, ""));
    CHECK(browser.list.value().rooms_size() == 2);
    CHECK(world.enter(to_quick_match("black-hole")).code() == far.code());
}

TEST_CASE("people who ask for a quick match at the same moment share a room") {
    World world({.shards = 2});
    world.enter(to_create("toy"));
    world.impairment.delay = 30ms;
    for (int player = 0; player < 4; ++player) world.connect().session->enter(to_quick_match("black-hole"));
    world.run_for(2s);
    std::set<std::string> codes;
    for (const Client& client : world.clients) codes.insert(client.code());
    CHECK(codes.size() == 2);
}

TEST_CASE("an overloaded shard gets no new room while another has time") {
    Placement placement(2);
    RoomRegistry registry;
    for (int room = 0; room < 50; ++room) registry.update({.code = std::to_string(room)}, 1);
    placement.set_overloaded(0, true);
    CHECK(placement.choose({.goal = CreateRoom{}}, registry, {}) == 1);
    CHECK(placement.choose({.goal = CreateRoom{}, .was_redirected = true}, registry, {}) == 1);
    placement.set_overloaded(1, true);
    CHECK(placement.choose({.goal = CreateRoom{}}, registry, {}) == 0);
}

TEST_CASE("the limits, the password and the operator's orders cover every shard") {
    World world({.limits = {.max_players = 3}, .password = "sesame", .shards = 2});
    Client& far = open_far_room(world, with_password(to_create("toy"), "sesame"));
    CHECK(world.enter(to_join(far.code())).trouble() == "wrong_password");
    pb::Enter claims_a_redirect = to_create("toy");
    claims_a_redirect.set_redirects(1);
    CHECK(world.enter(claims_a_redirect).trouble() == "wrong_password");
    CHECK(world.enter(with_password(to_join(far.code()), "sesame")).trouble() == "");
    CHECK(world.enter(with_password(to_create("toy"), "sesame")).trouble() == "server_full");

    world.start_playing(far);
    CHECK(world.metric("ticks_total") > 0);
    world.command("say", "Hello");
    CHECK(world.clients.front().announcements.size() == 1);
    CHECK(far.announcements.size() == 1);
    world.command("drain");
    world.run_for(5s);
    CHECK(world.is_server_running());
    world.command("close", far.code());
    CHECK(far.trouble() == "room_closed");
    CHECK(world.run_until(5s, [&] { return !world.is_server_running(); }));
}

TEST_CASE("a token finds its seat through the first port, and a stranger's learns nothing") {
    World world({.shards = 2});
    Client& owner = open_far_room(world);
    const std::string code = owner.code();
    const std::string token = owner.session->token();
    world.crash(owner);

    pb::Enter request;
    request.set_resume(code);
    bool has_left_first_port = false;
    world.network.tap = [&](Endpoint from, Endpoint to, std::string&) {
        has_left_first_port = has_left_first_port || (from.ip == household_ip && to == second_port);
    };
    CHECK(world.enter(request, "Stranger", household_ip).trouble() == "seat_gone");
    CHECK(!has_left_first_port);
    world.network.tap = nullptr;
    request.set_token(token);
    CHECK(world.enter(request).code() == code);
}

TEST_CASE("someone whose seat went while they were out of touch learns why, through any port") {
    World world({.shards = 2});
    Client& owner = open_far_room(world);
    const std::string code = owner.code();
    Client& guest = world.enter(to_join(code));
    const auto resume_of = [&](Client& client) {
        pb::Enter request;
        request.set_resume(code);
        request.set_token(client.session->token());
        world.crash(client);
        return request;
    };
    world.ask(owner, remove_request(guest.state().member));
    const std::array requests{resume_of(guest), resume_of(owner)};
    world.command("close", code);
    for (const Endpoint port : {server_endpoint, second_port}) {
        world.front_door = port;
        CHECK(world.enter(requests[0]).trouble() == "removed");
        CHECK(world.enter(requests[1]).trouble() == "room_closed");
    }
}

TEST_CASE("everyone is back in their room after a restart with more shards, or fewer") {
    World world({.shards = 2});
    world.impairment = {.loss = 0.05, .delay = 20ms};
    for (int room = 0; room < 6; ++room) world.gather("toy", 1);
    for (const int shards : {3, 1, 4, 2}) {
        CAPTURE(shards);
        world.restart_server_with_shards(shards);
        world.run_for(1s);
        CHECK(world.run_until(20s, [&] { return world.metric("players{kind=\"human") == 12; }));
        CHECK(rooms_on(world, shards - 1) == 6 / shards);
        world.run_for(2s);
        for (const Client& client : world.clients) CHECK(client.trouble() == "");
    }
}

TEST_CASE("a player whom the firewall keeps from a shard is told its port") {
    World world({.shards = 2});
    const std::string code = open_far_room(world).code();
    world.network.sockets.erase(second_port);
    const Client& guest = world.enter(to_join(code));
    world.run_for(connect_limit);
    REQUIRE(guest.trouble() == "no_answer");
    CHECK(guest.state().ending.value().text.find("UDP port 7778") != std::string::npos);
}

pb::Redirect sign_to(int port_step, Endpoint server = {}) {
    pb::Redirect redirect;
    redirect.set_port_step(port_step);
    redirect.set_ip(server.ip);
    redirect.set_port(server.port);
    return redirect;
}

TEST_CASE("a redirect leads to no other identity, round no loop, and to no impossible place") {
    World world;
    const auto follow_signs = [&](const Identity& second_identity, const pb::Redirect& first_way) {
        Puppet first(world.network, server_endpoint, world.identity);
        *first.answers.emplace_back().mutable_redirect() = first_way;
        Puppet second(world.network, second_port, second_identity);
        *second.answers.emplace_back().mutable_redirect() = sign_to(-1);
        Client& client = world.connect();
        client.session->enter(to_create("toy"));
        world.run_until(5s, [&] {
            first.run_once(world.now);
            second.run_once(world.now);
            return client.state().ending.has_value();
        });
        CHECK(client.trouble() == "bad_redirect");
        CHECK(client.state().identity_key == world.identity.public_key());
        return std::vector{first.requests, second.requests};
    };
    CHECK(follow_signs(Identity::generate(), sign_to(1)) == std::vector{1, 0});
    CHECK(follow_signs(world.identity, sign_to(1)) == std::vector{2, 2});
    CHECK(follow_signs(world.identity, sign_to(65536)) == std::vector{1, 0});
    CHECK(follow_signs(Identity::generate(), sign_to(0, second_port)) == std::vector{1, 0});
    CHECK(follow_signs(world.identity, sign_to(0, second_port)) == std::vector{2, 2});
    CHECK(follow_signs(world.identity, sign_to(0, server_endpoint)) == std::vector{4, 0});
    for (const Ip ip : {loopback_ip, Ip{0xFFFFFFFF}, Ip{0xE0000001}, Ip{1}})
        CHECK(follow_signs(world.identity, sign_to(0, {ip, default_port})) == std::vector{1, 0});
}

TEST_CASE("a room on any shard gets its advice") {
    World world({.advisor = {.key = FakeAdvisor::key}, .shards = 2});
    Client& owner = open_far_room(world, to_create("black-hole"));
    world.ask(owner, option_request("bots", "advised"));
    world.start_playing(owner);
    CHECK(world.run_until(60s, [&] { return owner.state().advice.accepted() > 0; }));
}

}  // namespace
}  // namespace periapsis
