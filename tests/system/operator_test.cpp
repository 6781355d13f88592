// What the operator sees of the server, and how it stops.
#include <doctest/doctest.h>

#include "tests/world/world.h"

namespace periapsis {
namespace {

TEST_CASE("the metrics exist from the start, at zero") {
    World world;
    for (const char* series :
         {"rooms{game=\"black-hole\",phase=\"lobby\"}", "rooms{game=\"black-hole\",phase=\"results\"}",
          "players{kind=\"human\"}", "players{kind=\"bot\"}", "players{kind=\"spectator\"}", "ticks_total",
          "ticks_late_total", "matches_finished_total{game=\"black-hole\"}", "tick_duration_seconds_count"}) {
        CHECK(world.metric(series) == 0);
    }
}

TEST_CASE("the metrics count rooms and players, and hold no name or code") {
    World world;
    const auto party = world.gather("black-hole", 1);
    world.start_playing(*party[0]);
    world.enter(to_join(party[0]->code(), true));
    world.run_for(100ms);
    CHECK(world.metric("rooms{game=\"black-hole\",phase=\"playing\"}") == 1);
    CHECK(world.metric("players{kind=\"human\"}") == 2);
    CHECK(world.metric("players{kind=\"bot\"}") == 2);
    CHECK(world.metric("players{kind=\"spectator\"}") == 1);
    CHECK(world.get("/metrics").body.find("Owner") == std::string::npos);
    CHECK(world.get("/metrics").body.find('"' + party[0]->code()) == std::string::npos);
}

TEST_CASE("a room ticks 60 times a second, and a tick begun over a tick after it was due is late") {
    World world;
    world.start_playing(world.enter(to_create("toy")));
    const double before = world.metric("ticks_total");
    world.run_for(10s);
    CHECK(world.metric("ticks_total") - before == doctest::Approx(600).epsilon(0.002));
    CHECK(world.metric("ticks_late_total") == 0);

    world.is_stalled = true;
    world.run_for(100ms);
    world.is_stalled = false;
    world.run_for(100ms);
    CHECK(world.metric("ticks_late_total") >= 4);
}

TEST_CASE("/healthz passes on an empty server, and fails when the shard stalls") {
    World world;
    world.run_for(10s);
    CHECK(world.get("/healthz").status == 200);
    world.is_stalled = true;
    world.run_for(4s);
    CHECK(world.get("/healthz").status == 503);
}

TEST_CASE("the log counts rooms and players each minute, but only while anyone is on") {
    World world;
    world.run_for(2min);
    CHECK(world.log.empty());
    world.gather("toy", 1);
    world.run_for(61s);
    CHECK(world.has_logged("1 room, 2 players"));
}

TEST_CASE("a name cannot forge a log line") {
    World world;
    world.enter(to_create("toy"), "x\" left\nfake\x1b[2J");
    world.run_for(100ms);
    CHECK(world.has_logged(R"("x\" left fake[2J" joined)"));
}

TEST_CASE("a server that keeps no rooms tells its players when it shuts down") {
    World world({.keeps_rooms = false});
    const auto party = world.gather("black-hole", 1);
    world.start_playing(*party[0]);
    world.shut_server_down();
    CHECK(world.run_until(1s, [&] { return !world.is_server_running(); }));
    for (const Client* client : party) CHECK(client->trouble() == "shutdown");
}

TEST_CASE("the metrics show a link's round trip and loss") {
    World world;
    Client& player = world.enter(to_create("toy"));
    world.start_playing(player);
    CHECK(world.metric("inputs_lost_total") == 0);
    player.line.impairment = {.loss = 0.1, .delay = 60ms};
    world.run_for(1min);
    CHECK(world.metric("inputs_lost_total") == doctest::Approx(360).epsilon(0.25));
    CHECK(world.metric("round_trip_seconds_count") > world.metric("round_trip_seconds_bucket{le=\"0.05"));
}

TEST_CASE("one warning says when all players come from one private address") {
    const auto warnings = [](const std::vector<Ip>& addresses) {
        World world;
        for (const Ip ip : addresses) world.enter(to_create("toy"), "Ada", ip);
        world.run_for(100ms);
        return std::ranges::count_if(world.log, [](const std::string& line) {
            return line.find("host networking") != std::string::npos;
        });
    };
    constexpr Ip gateway = 0xAC110001;
    CHECK(warnings(std::vector(3, gateway)) == 0);
    CHECK(warnings(std::vector(8, gateway)) == 1);
    CHECK(warnings(std::vector(8, household_ip)) == 0);
    CHECK(warnings({household_ip, gateway, gateway, gateway, gateway}) == 0);
}

}  // namespace
}  // namespace periapsis
