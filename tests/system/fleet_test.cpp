// Through its gateway, a fleet is one server to its players, whatever happens to the rest of it.
#include <doctest/doctest.h>

#include <set>

#include "server/directory/codes.h"
#include "tests/world/world.h"

namespace periapsis {
namespace {

// Servers a, b and c, ready, and the gateway knows of them.
struct Fleet : World {
    explicit Fleet(int rooms_each = 2, WorldSetup setup = {}) : World(as_gateway(std::move(setup))) {
        for (const char* name : {"a", "b", "c"}) add_fleet_server(name, rooms_each);
        run_for(4s);
    }

    static WorldSetup as_gateway(WorldSetup setup) {
        setup.is_gateway = true;
        return setup;
    }

    stand_in::Agones::Status& status(const std::string& name) {
        return cluster.agones.servers.at(name).status;
    }
    std::int64_t rooms(const std::string& name) { return status(name).counters.at("rooms").count; }

    // One room in play on each server, each with room for one.
    std::vector<Client*> fill() {
        std::vector<Client*> owners;
        for (int room = 0; room < 3; ++room) start_playing(*owners.emplace_back(&enter(to_create("toy"))));
        run_for(2s);
        return owners;
    }
};

bool is_getting_snapshots(World& world, const Client& client) {
    const std::uint64_t before = client.session->snapshots_decoded();
    world.run_for(1s);
    return client.session->snapshots_decoded() >= before + 55;
}

TEST_CASE("a server reports ready and health, and keeps its counters and codes in step with its rooms") {
    Fleet fleet;
    CHECK(fleet.status("a").state == "Ready");
    const std::vector<Client*> party = fleet.gather("toy", 2);
    fleet.run_for(2s);
    CHECK(fleet.status("a").state == "Allocated");
    CHECK(fleet.rooms("a") == 1);
    CHECK(fleet.status("a").counters.at("players").count == 3);
    CHECK(fleet.status("a").codes == std::set{party[0]->code()});
    fleet.run_for(3 * claim_period);
    CHECK(fleet.rooms("a") == 1);

    for (Client* client : party) client->session->leave(fleet.now);
    fleet.run_for(5s);
    CHECK(fleet.status("a").state == "Ready");
    CHECK(fleet.rooms("a") == 0);
    CHECK(fleet.status("a").codes.empty());
    CHECK(!fleet.has_logged("cannot"));

    const int& pings = fleet.cluster.agones.servers.at("a").health_pings;
    CHECK(pings > 20);
    fleet.is_stalled = true;
    fleet.run_for(stall_limit + 1s);
    const int last = pings;
    fleet.run_for(10s);
    CHECK(pings == last);
}

TEST_CASE("a room that is opened at a server's own address keeps that server allocated") {
    Fleet fleet;
    fleet.front_door = fleet.endpoint_of("b");
    CHECK(fleet.enter(to_create("toy")).code().size() == 8);
    fleet.run_for(3s);
    CHECK(fleet.status("b").state == "Allocated");
    CHECK(fleet.rooms("b") == 1);
    fleet.enter(to_create("toy"));
    CHECK(fleet.enter(to_create("toy")).trouble() == "server_full");
}

TEST_CASE("a place that no one claims is kept for a while, and then given up") {
    Fleet fleet;
    fleet.status("a").state = "Allocated";
    fleet.status("a").counters.at("rooms").count = 2;
    fleet.run_for(claim_period - 1s);
    CHECK(fleet.rooms("a") == 2);
    fleet.run_for(6s);
    CHECK(fleet.rooms("a") == 0);
    CHECK(fleet.status("a").state == "Ready");
}

TEST_CASE("a server opens no room until its sidecar has answered and its pod has an address") {
    Fleet fleet;
    fleet.cluster.are_sidecars_down = true;
    fleet.add_fleet_server("d", 2);
    const std::string pod_ip = std::exchange(fleet.cluster.agones.servers.at("d").pod_ip, "");
    fleet.front_door = fleet.endpoint_of("d");
    for (const bool are_down : {true, false}) {
        fleet.cluster.are_sidecars_down = are_down;
        fleet.run_for(3s);
        CHECK(fleet.enter(to_create("toy")).trouble() == "unavailable");
        CHECK(fleet.status("d").state == "Scheduled");
    }
    CHECK(fleet.has_logged("cannot report to Agones's sidecar: Connection refused"));
    fleet.cluster.agones.servers.at("d").pod_ip = pod_ip;
    fleet.run_for(2s);
    CHECK(fleet.enter(to_create("toy")).code().starts_with(id_for(pod_ip)));
}

TEST_CASE("no two pods of a /15 have one id") {
    std::set<std::string> ids;
    constexpr Ip range = 1 << 17;
    for (Ip ip = 0x0AF40000; ip < 0x0AF40000 + range; ++ip) ids.insert(id_for(to_string(ip)));
    CHECK(ids.size() == range);
}

TEST_CASE("a rush of rooms shares its allocations, fills the servers, and spreads over their shards") {
    Fleet fleet(20, {.shards = 2});
    Swarm& swarm =
        fleet.launch_swarm({.games = scripted_games(), .rooms = 60, .players = 2, .is_public = true});
    CHECK(swarm.tally().seated == 120);
    CHECK(fleet.cluster.agones.allocations <= 5);
    fleet.run_for(2s);
    for (const char* name : {"a", "b", "c"}) {
        CHECK(fleet.status(name).codes.size() == 20);
        CHECK(std::ranges::count(fleet.directory_of(name).registry.rooms(), 1,
                                 [](const auto& room) { return room.second.shard; }) == 10);
    }
    CHECK(fleet.enter(to_create("toy")).trouble() == "server_full");
    CHECK(fleet.report("status").at("rooms") == 0);
}

TEST_CASE("the list and quick match span the fleet, and leave out private rooms") {
    Fleet fleet(1);
    fleet.enter(to_create("black-hole"));
    fleet.enter(to_create("near-miss", true));
    const Client& far = fleet.enter(to_create("black-hole", true), "\"Zoë\" <b>");
    fleet.run_for(3s);
    Client& browser = fleet.connect();
    fleet.run_for(100ms);
    fleet.ask(browser, list_request(0));
    const auto& rooms = browser.list.value().rooms();
    REQUIRE(rooms.size() == 2);
    CHECK(std::count_if(rooms.begin(), rooms.end(),
                        [](const auto& room) { return room.owner() == "\"Zoë\" <b>"; }) == 1);
    CHECK(fleet.enter(to_quick_match("black-hole")).code() == far.code());
}

TEST_CASE("people who ask a fleet for a quick match at the same moment share a room") {
    Fleet fleet(1);
    fleet.impairment.delay = 30ms;
    for (int player = 0; player < 4; ++player) fleet.connect().session->enter(to_quick_match("black-hole"));
    fleet.run_for(3s);
    for (const Client& client : fleet.clients) CHECK(client.code() == fleet.clients.front().code());
}

TEST_CASE("a wrong code is refused, whichever half is wrong, and the next request still finds its room") {
    Fleet fleet(1);
    const std::string first = fleet.enter(to_create("toy")).code();
    const std::string second = fleet.enter(to_create("toy")).code();
    for (const std::string& wrong :
         {first.substr(4), "XXXX" + first.substr(4), first.substr(0, 4) + "0000"}) {
        Client& guest = fleet.enter(to_join(wrong));
        CHECK(guest.trouble() == "wrong_code");
        guest.session->enter(to_join(second, true));
        CHECK(fleet.run_until(1s, [&] { return guest.state().room.has_value(); }));
    }
}

TEST_CASE("both the gateway and the server want the password, and the gateway allocates nothing without it") {
    Fleet fleet(2, {.password = "sesame"});
    CHECK(fleet.enter(to_create("toy")).trouble() == "wrong_password");
    CHECK(fleet.cluster.agones.allocations == 0);
    pb::Enter request = to_create("toy");
    request.set_password("sesame");
    const std::string code = fleet.enter(request).code();

    pb::Enter resume;
    resume.set_resume(code);
    CHECK(fleet.enter(resume).trouble() == "seat_gone");
    fleet.front_door = fleet.endpoint_of("a");
    CHECK(fleet.enter(to_join(code)).trouble() == "wrong_password");
}

TEST_CASE("one address can make a fleet grow only so fast") {
    Fleet fleet(2, {.limits = {.max_rooms_per_address = 3}});
    for (int room = 0; room < 3; ++room)
        CHECK(fleet.enter(to_create("toy"), "Ada", household_ip).trouble() == "");
    CHECK(fleet.enter(to_create("toy"), "Ada", household_ip).trouble() == "too_many_rooms");
    CHECK(fleet.enter(to_create("toy")).trouble() == "");
}

TEST_CASE("a server with another identity gets no one, and the operator is told") {
    Fleet fleet(1);
    fleet.fill();
    fleet.identity = Identity::generate();
    fleet.add_fleet_server("d", 2);
    fleet.run_for(4s);
    CHECK(fleet.enter(to_create("toy")).trouble() == "server_full");
    CHECK(fleet.has_logged("d has another identity"));
}

TEST_CASE("a server that an update wants gone takes no new room, finishes its match, and stops") {
    Fleet fleet;
    Client& owner = fleet.enter(to_create("black-hole"));
    fleet.start_playing(owner);
    fleet.status("a").labels["periapsis-drain"] = "true";
    fleet.run_for(3s);
    CHECK(fleet.status("a").state == "Allocated");
    CHECK(fleet.enter(to_create("toy")).code().substr(0, 4) ==
          fleet.status("b").labels.at("agones.dev/sdk-id"));
    CHECK(fleet.enter(to_join(owner.code(), true)).trouble() == "");

    CHECK(fleet.run_until(10min, [&] { return owner.is_in(pb::RESULTS); }));
    CHECK(fleet.run_until(10s, [&] { return fleet.status("a").state == "Shutdown"; }));
    CHECK(owner.trouble() == "shutdown");
}

TEST_CASE("a server that dies disturbs only its own players, who are told once Agones knows") {
    Fleet fleet(1);
    const std::vector<Client*> owners = fleet.fill();
    fleet.kill_fleet_server("b");
    fleet.run_for(20s);
    CHECK(owners[1]->state().is_reconnecting);
    CHECK(owners[1]->trouble() == "");
    fleet.status("b").state = "Unhealthy";
    fleet.run_for(10s);
    CHECK(owners[1]->trouble() == "room_closed");
    for (const Client* other : {owners[0], owners[2]}) {
        CHECK(other->session->resumes() == 0);
        CHECK(is_getting_snapshots(fleet, *other));
    }
}

TEST_CASE("a newcomer who is sent to a server that has just stopped taking rooms gets another") {
    Fleet fleet(5);
    Client& owner = fleet.enter(to_quick_match("near-miss"));
    fleet.start_playing(fleet.enter(to_create("toy")));
    fleet.run_for(2s);
    const std::string code = owner.code();
    SUBCASE("it has died, and Agones has not noticed") {
        fleet.kill_fleet_server("a");
        const Client& guest = fleet.enter(to_join(code));
        const Client& quick = fleet.enter(to_quick_match("near-miss"));
        fleet.run_for(connect_limit);
        CHECK(guest.state().ending.value().text.starts_with("play.example.org sent you on to UDP port 7500"));
        CHECK(quick.code().substr(0, 4) != code.substr(0, 4));
    }
    SUBCASE("it drains, and Agones has not heard") {
        fleet.cluster.are_sidecars_down = true;
        fleet.directory_of("a").drain(fleet.now);
    }
    const Client& newcomer = fleet.enter(to_create("toy"));
    fleet.run_for(4s);
    CHECK(newcomer.code().substr(0, 4) != code.substr(0, 4));
}

TEST_CASE("a gateway with no server to use does not say that they are full") {
    World world({.is_gateway = true});
    CHECK(world.enter(to_create("toy")).trouble() == "unavailable");
    CHECK(world.has_logged("the fleet has no servers"));
}

TEST_CASE("a client that has crashed finds its seat through the gateway") {
    Fleet fleet(1, {.shards = 2});
    Client& owner = *fleet.fill().back();
    pb::Enter request;
    request.set_resume(owner.code());
    request.set_token(owner.session->token());
    fleet.crash(owner);
    CHECK(fleet.enter(request).code() == request.resume());
}

TEST_CASE(
    "while the gateway or Kubernetes is down, matches go on, players reconnect, and newcomers are told") {
    Fleet fleet(3);
    const std::vector<Client*> owners = fleet.fill();
    std::string newcomers_trouble = "unavailable";
    bool can_join = true;
    SUBCASE("Kubernetes refuses") {
        fleet.cluster.api_failure = WebFailure::unreachable;
    }
    SUBCASE("Kubernetes hangs") {
        fleet.cluster.api_failure = WebFailure::timeout;
    }
    SUBCASE("the gateway restarts while Kubernetes hangs") {
        fleet.cluster.api_failure = WebFailure::timeout;
        fleet.restart_server();
        can_join = false;
    }
    SUBCASE("the gateway is down") {
        fleet.shut_server_down();
        newcomers_trouble = "no_answer";
        can_join = false;
    }
    const Client& newcomer = fleet.enter(to_create("toy"));
    const Client& guest = fleet.enter(to_join(owners[0]->code()));
    fleet.run_for(gateway_timeout);
    CHECK(newcomer.trouble() == newcomers_trouble);
    CHECK(guest.trouble() == (can_join ? "" : newcomers_trouble));

    // The way to the gateway comes back well before the way to the room.
    Client& player = *owners[1];
    fleet.network.tap = [&](Endpoint from, Endpoint to, std::string& datagram) {
        if (from.ip == player.ip && to != server_endpoint) datagram.clear();
    };
    fleet.run_for(30s);
    CHECK(player.state().is_reconnecting);
    fleet.network.tap = nullptr;
    fleet.run_for(5s);
    CHECK(player.session->resumes() == 1);
    for (const Client* owner : owners) CHECK(is_getting_snapshots(fleet, *owner));

    fleet.cluster.api_failure = WebFailure::none;
    if (!fleet.is_server_running()) fleet.restart_server();
    fleet.run_for(10s);
    CHECK(fleet.enter(to_create("toy")).trouble() == "");
    fleet.run_for(claim_period + 5s);
    CHECK(fleet.rooms("a") + fleet.rooms("b") + fleet.rooms("c") == 4);
}

TEST_CASE("whatever Kubernetes sends, the gateway gets either records or the cause") {
    for (const char* body : {"", "<html>", "[]", "{}", "{\"items\":"})
        CHECK_THROWS_WITH(read_records({.status = 200, .body = body}), "its reply has no \"items\"");
    CHECK_THROWS_WITH(read_records({.status = 403, .body = R"({"message": "for\nbidden"})"}),
                      "HTTP 403: for bidden");
    FleetView view("x");
    view.replace(read_records({.status = 200,
                               .body = R"({"items": [1, null, {"status": {"ports": 7, "counters": []}}]})"}),
                 {});
    CHECK(view.most_places("") == 0);
    CHECK(read_open_rooms(R"([3, {"phase": "nap"}, {"phase": "lobby", "humans": -4}])").size() == 1);
}

TEST_CASE("when Kubernetes asks for a wait, those who want a room wait with the gateway") {
    for (const char* method : {"POST", "GET"}) {
        CAPTURE(method);
        Fleet fleet;
        fleet.cluster.next_replies.emplace(method, WebReply{.status = 429, .retry_after = "3"});
        fleet.run_for(method == std::string("GET") ? 1s : 0s);
        const std::array owners{&fleet.connect(), &fleet.connect()};
        for (Client* owner : owners) owner->session->enter(to_create("toy"));
        fleet.run_for(3s);
        if (method == std::string("POST")) CHECK_FALSE(owners[0]->state().room);
        fleet.run_for(4s);
        CHECK(fleet.cluster.next_replies.empty());
        for (const Client* owner : owners) CHECK(owner->is_in(pb::LOBBY));
    }
}

TEST_CASE("a wait beyond their patience ends in a refusal") {
    Fleet fleet;
    fleet.cluster.next_replies.emplace("POST", WebReply{.status = 429, .retry_after = "30"});
    const Client& owner = fleet.enter(to_create("toy"));
    fleet.run_for(gateway_timeout);
    CHECK(owner.trouble() == "unavailable");
    CHECK(fleet.has_logged("429"));
}

}  // namespace
}  // namespace periapsis
