// A room's own rules: seats, owners, phases and talk, with no network.
#include <doctest/doctest.h>

#include <functional>
#include "client/net/lobby.h"
#include "common/base/text.h"
#include "server/rooms/describe.h"
#include "server/rooms/members.h"
#include "server/rooms/phases.h"
#include "server/rooms/requests.h"
#include "server/rooms/seats.h"
#include "tests/world/toy_game.h"

namespace periapsis {
namespace {

struct OpenRoom {
    OpenRoom() {
        catalog.push_back(toy::make_game());
        set_game(room, *catalog.front());
        ada = join("Ada");
        bo = join("Bo");
    }

    MemberId join(const std::string& name, bool watches = false) {
        return admit(room, name, {.device = name, .ip = ++last_ip}, watches, now);
    }
    // Both give the reason for a refusal, or else nothing.
    static std::string refusal_of(const std::function<void()>& action) {
        try {
            action();
            return "";
        } catch (const Refusal& refusal) {
            return std::string(name_of(refusal.reason()));
        }
    }
    std::string ask(MemberId sender, const pb::Request& request) {
        return refusal_of([&] { apply_request(room, sender, request, catalog, now); });
    }
    void wait(Duration length) {
        now += length;
        watch_members(room, now);
        if (!room.members.empty()) watch_phase(room, now);
    }
    void tick(int ticks) {
        std::vector<Event> events;
        for (int i = 0; i < ticks; ++i) run_tick(room, std::vector<Input>(room.seats.size()), events, now);
    }
    // Plays the toy, which the first seat wins.
    void reach(Phase phase) {
        ask(ada, game_request("toy"));
        if (phase >= Phase::preroll) ask(ada, start_request());
        if (phase >= Phase::playing) tick(180);
        if (phase >= Phase::results) {
            room.match->command(0, {toy::finish});
            tick(1);
        }
        REQUIRE(room.phase == phase);
    }
    std::string state() const { return room_notice(room, now).SerializeAsString(); }

    Limits limits;
    Catalog catalog = all_games();
    Room room{.limits = &limits};
    TimePoint now = TimePoint() + 24h;
    Ip last_ip = 0xC0000200;
    MemberId ada = 0;
    MemberId bo = 0;
};

constexpr std::array all_phases{Phase::lobby, Phase::preroll, Phase::playing, Phase::results};

TEST_CASE_FIXTURE(
    OpenRoom, "a room goes from lobby through a 3 s pre-roll and results back to the lobby, with a tally") {
    reach(Phase::preroll);
    tick(179);
    CHECK(room.phase == Phase::preroll);
    tick(1);
    CHECK(room.phase == Phase::playing);
    room.match->command(1, {toy::finish});
    tick(1);
    CHECK(room.results.front().name == "Bo");
    wait(14s);
    CHECK(room.phase == Phase::results);
    wait(1s);
    CHECK(room.phase == Phase::lobby);
    CHECK(room.seats[0].tally.wins == 0);
    CHECK(room.seats[1].tally.wins == 1);
    CHECK(room.people_wins == 1);
}

TEST_CASE_FIXTURE(OpenRoom, "a private room starts only when its owner says so") {
    ask(ada, ready_request(true));
    ask(bo, ready_request(true));
    wait(1min);
    CHECK(ask(bo, start_request()) == "not_allowed");
    CHECK(room.phase == Phase::lobby);
    ask(ada, start_request());
    CHECK(room.phase == Phase::preroll);
}

TEST_CASE_FIXTURE(OpenRoom, "a public room starts 5 s after half are ready, or at once when all are") {
    room.listed = true;
    wait(1min);
    ask(bo, ready_request(true));
    wait(0s);
    wait(4900ms);
    CHECK(room.phase == Phase::lobby);
    SUBCASE("the owner is idle") {
        wait(100ms);
    }
    SUBCASE("the owner is ready") {
        ask(ada, ready_request(true));
        wait(0s);
    }
    CHECK(room.phase == Phase::preroll);
}

TEST_CASE("when the owner goes, in any phase, a player takes over before a spectator") {
    for (const Phase phase : all_phases) {
        OpenRoom lobby;
        lobby.ask(lobby.bo, players_request(0));
        const MemberId cy = lobby.join("Cy");
        lobby.reach(phase);
        leave(lobby.room, lobby.ada);
        CHECK(lobby.room.owner == cy);
    }
}

TEST_CASE_FIXTURE(OpenRoom, "an owner who is out of touch for 5 s is replaced") {
    mark_away(room, ada, now);
    wait(4900ms);
    CHECK(room.owner == ada);
    wait(100ms);
    CHECK(room.owner == bo);
}

TEST_CASE("a refused request changes nothing, and neither does a repeated one, in any phase") {
    const std::vector requests{start_request(),
                               to_lobby_request(),
                               ready_request(true),
                               pause_request(true),
                               lock_request(true),
                               players_request(0),
                               players_request(2),
                               players_request(99),
                               remove_request(2),
                               remove_request(77),
                               game_request("black-hole"),
                               game_request("chess"),
                               option_request("colour", "blue"),
                               option_request("colour", "plaid"),
                               seat_request(2, pb::SEAT_OFF),
                               seat_request(2, pb::SEAT_BOT, "lazy"),
                               seat_request(0, pb::SEAT_OFF),
                               seat_request(9, pb::SEAT_OFF),
                               seat_option_request(0, "x", "y"),
                               say_request(0, 1),
                               say_request(99, 1),
                               pb::Request()};
    for (const Phase phase : all_phases) {
        for (const pb::Request& request : requests) {
            for (const MemberId sender : {1, 2}) {
                OpenRoom lobby;
                lobby.reach(phase);
                const std::string before = lobby.state();
                if (!lobby.ask(sender, request).empty()) CHECK(lobby.state() == before);
                const std::string after = lobby.state();
                const std::size_t news = lobby.room.outbox.news.size();
                lobby.ask(sender, request);
                CHECK(lobby.state() == after);
                CHECK(lobby.room.outbox.news.size() == news);
            }
        }
    }
}

TEST_CASE_FIXTURE(OpenRoom, "only the owner sets up the room, and only in the lobby") {
    const std::vector settings{game_request("black-hole"), option_request("meteors", "high"),
                               seat_request(3, pb::SEAT_OFF)};
    for (const pb::Request& request : settings) CHECK(ask(bo, request) == "not_allowed");
    CHECK(ask(bo, lock_request(true)) == "not_allowed");
    CHECK(ask(bo, remove_request(ada)) == "not_allowed");
    for (const pb::Request& request : settings) CHECK(ask(ada, request).empty());
    ask(ada, start_request());
    for (const pb::Request& request : settings) CHECK(ask(ada, request) == "not_allowed");
}

TEST_CASE_FIXTURE(OpenRoom, "a weapon is each player's own choice, and a team is also the owner's") {
    CHECK(ask(ada, seat_option_request(1, "weapon", "gun")) == "not_allowed");
    CHECK(ask(bo, seat_option_request(1, "weapon", "gun")).empty());
    CHECK(ask(bo, seat_option_request(0, "team", "red")) == "not_allowed");
    CHECK(ask(ada, seat_option_request(1, "team", "blue")).empty());
}

TEST_CASE_FIXTURE(OpenRoom, "a newcomer takes an open seat, then a bot's, and never one that is off") {
    ask(ada, seat_request(2, pb::SEAT_BOT, "shark"));
    CHECK(seats_of(room, join("Cy")) == 0b1000);
    const MemberId di = join("Di");
    CHECK(seats_of(room, di) == 0b0100);
    leave(room, di);
    CHECK(name_of(room, 2) == "Shark");
    ask(ada, seat_request(2, pb::SEAT_OFF));
    CHECK(refusal_of([&] { join("Ed"); }) == "room_full");
}

TEST_CASE_FIXTURE(OpenRoom, "bots fill open seats only up to a game's usual number") {
    const auto played = [this] {
        std::string seats;
        for (std::size_t seat = 0; seat < room.seats.size(); ++seat)
            seats += is_played(room, seat) ? 'x' : '-';
        return seats;
    };
    ask(ada, game_request("near-miss"));
    ask(bo, players_request(0));
    CHECK(played() == "xx----");
    CHECK(name_of(room, 1) == "Glancer");
    ask(bo, players_request(1));
    CHECK(played() == "xx----");
    CHECK(name_of(room, 2).empty());
    ask(ada, seat_request(5, pb::SEAT_BOT, "reading"));
    CHECK(played() == "xx---x");
    join("Cy");
    CHECK(played() == "xxx--x");
    ask(ada, start_request());
    CHECK(room.match->standings().size() == 4);
}

TEST_CASE_FIXTURE(OpenRoom, "a numeric option takes any number in its range, offered or not") {
    ask(ada, game_request("near-miss"));
    for (const char* value : {"0", "10", "2.5"}) {
        CHECK(ask(ada, option_request("think", value)).empty());
        CHECK(room.options.at("think") == value);
    }
    for (const char* value : {"-0.1", "10.1", "nan", "2s", ""})
        CHECK(ask(ada, option_request("think", value)) == "bad_request");
    CHECK(room.options.at("think") == "2.5");

    ask(ada, game_request("wave-defence"));
    CHECK(ask(ada, option_request("start_wave", "37")).empty());
    CHECK(ask(ada, option_request("start_wave", "2.5")) == "bad_request");
}

TEST_CASE_FIXTURE(OpenRoom, "only an owner who plays alone can give up a match, which counts for nothing") {
    reach(Phase::playing);
    CHECK(ask(ada, to_lobby_request()) == "not_allowed");
    ask(bo, players_request(0));
    CHECK(ask(bo, to_lobby_request()) == "not_allowed");
    CHECK(room.phase == Phase::playing);
    CHECK(ask(ada, to_lobby_request()).empty());
    CHECK(room.phase == Phase::lobby);
    CHECK(room.seats[0].tally.wins + room.seats[0].tally.losses == 0);
}

TEST_CASE_FIXTURE(OpenRoom, "a game keeps its least number of seats") {
    leave(room, bo);
    CHECK(ask(ada, seat_request(3, pb::SEAT_OFF)).empty());
    CHECK(ask(ada, seat_request(2, pb::SEAT_OFF)).empty());
    CHECK(ask(ada, seat_request(1, pb::SEAT_OFF)) == "not_allowed");
}

TEST_CASE_FIXTURE(OpenRoom, "a group that switches games stays together, and whoever finds no seat watches") {
    join("Cy");
    const MemberId di = join("Di");
    ask(ada, game_request("Toy"));
    CHECK(room.members.size() == 4);
    CHECK(seats_of(room, di) == 0);
    CHECK(room.options == Options{{"colour", "red"}});
}

TEST_CASE_FIXTURE(OpenRoom, "a spectator comes in mid-match, and takes a seat when one opens") {
    const MemberId cy = join("Cy");
    reach(Phase::playing);
    const MemberId watcher = join("Di", true);
    CHECK(ask(watcher, players_request(1)) == "room_full");
    leave(room, cy);
    CHECK(ask(watcher, players_request(1)).empty());
    CHECK(seats_of(room, watcher) == 0b100);
}

TEST_CASE_FIXTURE(OpenRoom, "a room takes 16 spectators") {
    for (int spectator = 0; spectator < 16; ++spectator) join("Fan", true);
    CHECK(refusal_of([&] { join("Fan", true); }) == "not_allowed");
}

TEST_CASE_FIXTURE(OpenRoom, "someone removed stays out for ten minutes, by device and by address") {
    const Ip bos_ip = member_of(room, bo).credentials.ip;
    ask(ada, remove_request(bo));
    wait(599s);
    CHECK(refusal_of([&] { join("Bo"); }) == "removed");
    CHECK(refusal_of([&] { admit(room, "New", {.device = "wiped", .ip = bos_ip}, true, now); }) == "removed");
    CHECK(refusal_of([&] { join("Cy"); }).empty());
    wait(1s);
    CHECK(refusal_of([&] { join("Bo"); }).empty());
}

TEST_CASE_FIXTURE(OpenRoom, "a room remembers 64 whom it removed, and then forgets the first") {
    ask(ada, remove_request(bo));
    for (int removed = 2; removed <= 64; ++removed) ask(ada, remove_request(join(std::to_string(removed))));
    CHECK(refusal_of([&] { join("Bo"); }) == "removed");
    ask(ada, remove_request(join("65")));
    CHECK(refusal_of([&] { join("2"); }) == "removed");
    CHECK(refusal_of([&] { join("Bo"); }).empty());
}

TEST_CASE_FIXTURE(OpenRoom, "a locked room takes no one") {
    ask(ada, lock_request(true));
    CHECK(refusal_of([&] { join("Cy"); }) == "room_locked");
    CHECK(refusal_of([&] { join("Cy", true); }) == "room_locked");
}

TEST_CASE_FIXTURE(OpenRoom, "no two in a room look the same, and no person looks like a bot") {
    const auto shown = [this](const std::string& typed) {
        return member_of(room, join(typed, true)).names.front();
    };
    CHECK(shown("ada") == "ada 2");
    CHECK(shown("A\u200Bda\u2060") == "Ada 3");
    CHECK(shown("\u0410d\u0430") == "\u0410d\u0430 4");
    CHECK(shown("Shark") == "Shark 2");
    CHECK(shown("\xFF") == "Pilot");
    CHECK(shown(std::string(50, 'x')) == std::string(20, 'x'));
    CHECK(shown(std::string(50, 'x')) == std::string(18, 'x') + " 2");
}

TEST_CASE_FIXTURE(OpenRoom, "bots of one kind are told apart by a letter") {
    CHECK(name_of(room, 2) == "Rookie C");
    CHECK(name_of(room, 3) == "Rookie D");
    CHECK(member_of(room, join("Rookie B", true)).names.front() == "Rookie B 2");
    ask(ada, seat_request(3, pb::SEAT_OFF));
    CHECK(name_of(room, 2) == "Rookie");
}

TEST_CASE_FIXTURE(OpenRoom, "a player says three phrases in six seconds") {
    for (const std::uint32_t number : {1, 2, 3}) CHECK(ask(bo, say_request(0, number)).empty());
    CHECK(ask(bo, say_request(0, 4)) == "too_fast");
    wait(2s);
    CHECK(ask(bo, say_request(0, 4)).empty());
}

TEST_CASE_FIXTURE(OpenRoom, "a room in which no one does anything for an hour closes") {
    wait(59min);
    ask(bo, ready_request(true));
    wait(59min);
    CHECK(room.members.size() == 2);
    wait(1min);
    CHECK(room.members.empty());
}

}  // namespace
}  // namespace periapsis
