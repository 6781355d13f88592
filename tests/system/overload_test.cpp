// Overload is seen, and held off, so that the matches in play keep their pace.
#include <doctest/doctest.h>

#include "tests/world/rush.h"
#include "tests/world/toy_game.h"

namespace periapsis {
namespace {

// Five seconds of passes, one every 2 ms, that are each busy for this share of the time.
Load load_after(double share, const Limits& limits) {
    Load load(limits);
    for (TimePoint now(1h); now < TimePoint(1h + 5s); now += 2ms)
        load.add({now, now, now + from_seconds(share * 0.002)});
    return load;
}

TEST_CASE("a game loop is full above 75% of its core, or of its CPU limit") {
    CHECK_FALSE(load_after(0.73, {}).is_full());
    CHECK(load_after(0.77, {}).is_full());
    CHECK_FALSE(load_after(0.14, {.cores_per_shard = 0.2}).is_full());
    CHECK(load_after(0.16, {.cores_per_shard = 0.2}).is_full());
}

TEST_CASE("a loop that never rests is full, however long each pass takes") {
    for (const Duration pass : {5ms, 50ms, 200ms, 2000ms}) {
        Load load{Limits()};
        for (TimePoint now(1h); now < TimePoint(1h + 6s); now += pass) load.add({now, now, now + pass});
        CHECK(load.is_full());
    }
}

TEST_CASE("one long stall is not overload") {
    Load load = load_after(0.6, {});
    const TimePoint due(1h + 5s);
    SUBCASE("in a pass") {
        load.add({due, due, due + 2s});
    }
    SUBCASE("in a sleep") {
        load.add({due, due + 2s, due + 2s});
    }
    CHECK_FALSE(load.is_fully_booked());
}

TEST_CASE("of a rush of new rooms, only so many start at once, and the rest a little later") {
    World world({.limits = {.max_load_percent = 1}});
    world.launch_swarm({.games = {"near-miss"}, .rooms = 12});
    const auto started = [&] {
        return world.metric("rooms") - world.metric("rooms{game=\"near-miss\",phase=\"lobby");
    };
    world.run_for(500ms);
    CHECK(started() < 12);
    CHECK(world.run_until(30s, [&] { return started() == 12; }));
}

TEST_CASE("an overloaded server refuses new rooms and says so, while those in play go on") {
    World world;
    const std::vector<Client*> playing = world.gather("toy", 0);
    const std::vector<Client*> waiting = world.gather("toy", 0);
    world.start_playing(*playing[0]);
    world.work_per_reading = 1700us;
    REQUIRE(world.run_until(5s, [&] { return world.metric("overloaded") == 1; }));
    CHECK(world.enter(to_create("toy")).trouble() == "overloaded");
    CHECK(world.enter(to_quick_match("toy")).trouble() == "overloaded");
    CHECK(world.ask(*waiting[0], start_request()) == "overloaded");
    CHECK(world.enter(to_join(playing[0]->code())).trouble() == "");
    CHECK(world.has_logged("overloaded: new rooms and matches are held back"));
    CHECK(world.report("status").at("rooms") == 2);

    world.work_per_reading = {};
    world.run_for(1s);
    CHECK(world.ask(*waiting[0], start_request()) == "");
    CHECK(world.enter(to_create("toy")).trouble() == "");
}

TEST_CASE("a server that is starved of CPU starts only what it can keep at pace, and says so") {
    for (const Duration cpu : {20ms, 50ms}) {
        CAPTURE(to_seconds(cpu));
        World world;
        Rush rush(world, 60);
        world.work_per_tick = Rush::gold_tick;
        world.cpu_per_period = cpu;
        world.run_for(1s);
        rush.press_for(15s);
        CHECK(rush.ticks_per_s(10s) > 59);
        // Each takes 1.5 ms in every 100.
        CHECK(rush.playing() < cpu / 1500us);
        CHECK(rush.playing() > cpu / 1500us / 3);
        CHECK(world.report("status").at("overloaded") == true);
        CHECK(world.has_logged("overloaded: new rooms"));
    }
}

TEST_CASE("matches that cost more than expected close the gate, even when the loop is far behind") {
    World world;
    Rush rush(world, 8);
    Client& waiting = world.enter(to_create("toy"));
    rush.press_for(1s);
    world.work_per_tick = 5ms;
    world.cpu_per_period = 20ms;
    world.run_for(2s);
    CHECK(world.metric("overloaded") == 1);
    waiting.session->request(start_request());
    CHECK(world.run_until(2s, [&] { return waiting.trouble() == "overloaded"; }));
}

TEST_CASE("on a server with no time to spare, a room may play again, but nothing that costs more") {
    World world;
    Client& owner = world.enter(to_create("toy"));
    Client& other = world.enter(to_create("toy"));
    world.start_playing(owner);
    world.start_playing(other);
    world.work_per_reading = 1700us;
    REQUIRE(world.run_until(5s, [&] { return world.metric("overloaded") == 1; }));

    SUBCASE("after a match that was given up") {
        world.ask(owner, to_lobby_request());
        world.ask(owner, option_request("colour", "gold"));
        CHECK(world.ask(owner, start_request()) == "overloaded");
        world.ask(owner, option_request("colour", "blue"));
        CHECK(world.ask(owner, start_request()) == "");
        // Giving up is no way to keep a place for later.
        world.ask(owner, to_lobby_request());
        world.run_for(4s);
        CHECK(world.ask(owner, start_request()) == "overloaded");
    }
    SUBCASE("for two minutes after a match that was finished") {
        owner.session->inputs().give(0, {toy::finish});
        world.run_for(115s);
        CHECK(world.ask(owner, start_request()) == "");
        world.run_for(4s);
        owner.session->inputs().give(0, {toy::finish});
        world.run_for(125s);
        CHECK(world.ask(owner, start_request()) == "overloaded");
    }
}

TEST_CASE("rooms that have given up a cheap match are let into costly ones no faster than new rooms") {
    const auto admitted = [](bool has_played) {
        World world;
        Rush rush(world, 70);
        for (Client* owner : has_played ? rush.owners : std::vector<Client*>()) {
            for (const pb::Request& request : {option_request("colour", "red"), start_request(),
                                               to_lobby_request(), option_request("colour", "gold")})
                owner->session->request(request);
        }
        world.run_for(1s);
        rush.press_for(1s);
        return rush.playing();
    };
    CHECK(admitted(false) < 60);
    CHECK(admitted(true) <= admitted(false));
}

}  // namespace
}  // namespace periapsis
