// Random comings and goings, with the promises that must hold after every one of them.
#include <doctest/doctest.h>

#include <set>

#include "tests/world/toy_game.h"
#include "tests/world/world.h"

namespace periapsis {
namespace {

void check_room(const pb::RoomState& room) {
    REQUIRE(find_member(room, room.owner()) != nullptr);
    std::set<std::pair<std::uint32_t, std::uint32_t>> seated;
    for (const pb::Seat& seat : room.seats()) {
        if (seat.member() == 0) continue;
        REQUIRE(find_member(room, seat.member()) != nullptr);
        REQUIRE(seat.use() != pb::SEAT_OFF);
        REQUIRE(seated.emplace(seat.member(), seat.player()).second);
    }
}

class Crowd {
public:
    explicit Crowd(std::uint64_t seed) : random_(seed) {}

    void act() {
        world.clients.remove_if([](const Client& client) {
            return client.state().ending || (!client.state().room && !client.trouble().empty());
        });
        if (world.clients.size() < 3 || (world.clients.size() < 14 && random_.chance(0.25))) return arrive();
        Client& client = anyone();
        if (!client.state().room) return;
        ++actions_by_phase.at(client.room().phase());
        switch (random_.below(16)) {
            case 0: return client.session->leave(world.now);
            case 1: client.line.cut_until = world.now + from_seconds(random_.between(0, 5)); return;
            case 2: ++client.line.port_changes; return;
            case 3: return random_.chance(0.3) ? world.crash(client) : void();
            case 4: client.session->inputs().give(0, {toy::finish}); return;
            default: return client.session->request(any_request(client.room()));
        }
    }

    // No two connections that are in touch may believe that one seat is theirs.
    void check_seats() const {
        std::set<std::pair<std::string, std::uint32_t>> members;
        for (const Client& client : world.clients) {
            if (!client.state().room || client.state().ending) continue;
            check_room(client.room());
            REQUIRE(members.emplace(client.code(), client.state().member).second);
        }
    }

    // Once all is quiet, the gauges must say what the players see.
    void check_gauges() {
        world.run_for(9s);
        std::set<std::string> rooms;
        std::set<std::pair<std::string, int>> seats;
        int spectators = 0;
        for (const Client& client : world.clients) {
            if (!client.state().room || client.state().ending) continue;
            rooms.insert(client.code());
            for (const int seat : client.seats()) REQUIRE(seats.emplace(client.code(), seat).second);
            spectators += client.seats().empty() ? 1 : 0;
        }
        REQUIRE(world.metric("rooms{") == rooms.size());
        REQUIRE(world.metric("players{kind=\"human\"}") == seats.size());
        REQUIRE(world.metric("players{kind=\"spectator\"}") == spectators);
    }

    World world{{.limits = {.max_players = 20, .seat_hold_s = 3}}};
    std::array<int, 4> actions_by_phase{};

private:
    Client& anyone() {
        return *std::next(world.clients.begin(), random_.below(static_cast<int>(world.clients.size())));
    }
    std::string any_game() { return random_.chance(0.7) ? "toy" : "black-hole"; }

    void arrive() {
        pb::Enter way =
            random_.chance(0.5) ? to_quick_match(any_game()) : to_create(any_game(), random_.chance(0.5));
        if (!world.clients.empty() && random_.chance(0.75)) {
            if (const Client& host = anyone(); host.state().room)
                way = to_join(host.code(), random_.chance(0.2));
        }
        world.connect().session->enter(way);
    }

    pb::Request any_request(const pb::RoomState& room) {
        const int seat = random_.below(5);
        switch (random_.below(12)) {
            case 0: return remove_request(room.members(random_.below(room.members_size())).id());
            case 1: return option_request("colour", random_.chance(0.5) ? "red" : "blue");
            case 2: return option_request("format", random_.chance(0.5) ? "ffa" : "teams");
            case 3: return seat_request(seat, static_cast<pb::SeatUse>(random_.below(3)), "lazy");
            case 4: return seat_option_request(seat, "team", random_.chance(0.5) ? "red" : "blue");
            case 5: return ready_request(random_.chance(0.6));
            case 6: return players_request(random_.below(3));
            case 7: return game_request(any_game());
            case 8: return to_lobby_request();
            case 9: return lock_request(random_.chance(0.2));
            case 10: return pause_request(random_.chance(0.3));
            default: return start_request();
        }
    }

    Random random_;
};

TEST_CASE(
    "through 10,000 random actions no seat is held twice, every room has an owner, and the gauges are true") {
    Crowd crowd(1);
    for (int action = 1; action <= 12'000; ++action) {
        CAPTURE(action);
        crowd.act();
        crowd.world.run_for(40ms);
        crowd.check_seats();
        if (action % 500 == 0) crowd.check_gauges();
    }
    for (const int actions : crowd.actions_by_phase) CHECK(actions > 100);

    crowd.world.clients.clear();
    crowd.world.run_for(5s);
    CHECK(crowd.world.metric("rooms{") == 0);
    CHECK(crowd.world.metric("players{") == 0);
    CHECK(crowd.world.metric("room_failures_total") == 0);
    // No place has leaked: the server still takes all 20.
    for (int player = 0; player < 20; ++player) CHECK(crowd.world.enter(to_create("toy")).trouble().empty());
}

TEST_CASE("forty swarm players at one address churn without losing a seat, and recover within 3 s") {
    World world;
    Swarm& swarm = world.launch_swarm({.games = scripted_games(), .rooms = 10, .players = 4, .churn = true},
                                      household_ip);
    world.run_for(1min);
    const Tally& tally = swarm.tally();
    CHECK(tally.seated == 40);
    CHECK_MESSAGE(tally.refused + tally.dropped == 0, tally.trouble);
    CHECK(tally.resumed > 20);
    CHECK(tally.measures.longest_recovery <= 3s);
}

}  // namespace
}  // namespace periapsis
