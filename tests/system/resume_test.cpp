// Dropping out, and coming back to the same seat.
#include <doctest/doctest.h>
#include <enet/enet.h>

#include "common/link/greeting.h"
#include "proto/link.pb.h"
#include "tests/world/toy_game.h"
#include "tests/world/world.h"

namespace periapsis {
namespace {

struct Playing {
    Playing() { world.start_playing(owner); }

    SeatSetup::Use guests_seat() const { return owner.picture.view.rows<toy::SeatRow>().at(1).use; }
    // Its tap reaches the match, as the owner sees it.
    bool plays_within(Client& client, Duration limit) {
        const auto presses = [this] { return owner.picture.view.rows<toy::SeatRow>().at(1).presses; };
        const Cell before = presses();
        return world.run_until(limit, [&] {
            client.session->inputs().set(0, {.pressed = 1});
            return presses() > before;
        });
    }

    World world;
    std::vector<Client*> party = world.gather("toy", 1);
    Client& owner = *party[0];
    Client& guest = *party[1];
};

TEST_CASE_FIXTURE(Playing,
                  "a bot flies a dropped player's seat, which is theirs again within 3 s of the link's "
                  "return, or 4 s after a long cut") {
    for (const Duration blackout : {2s, 10s, 40s}) {
        CAPTURE(to_seconds(blackout));
        guest.line.cut_until = world.now + blackout;
        world.run_for(blackout);
        CHECK(guests_seat() == SeatSetup::Use::held);
        CHECK(plays_within(guest, blackout > 20s ? 4s : 3s));
        CHECK(guests_seat() == SeatSetup::Use::person);
    }
}

TEST_CASE_FIXTURE(Playing, "a change of port or address costs under 3 s") {
    ++guest.line.port_changes;
    SUBCASE("port") {}
    SUBCASE("address") {
        guest.ip = household_ip;
    }
    world.run_for(200ms);
    CHECK(plays_within(guest, 2800ms));
    CHECK(guest.session->resumes() == 1);
}

TEST_CASE_FIXTURE(Playing, "the client shows that it is reconnecting by 4.5 s, and tries for five minutes") {
    guest.line.cut_until = world.now + 1h;
    world.run_for(900ms);
    CHECK_FALSE(guest.state().is_reconnecting);
    world.run_for(3600ms);
    CHECK(guest.state().is_reconnecting);
    world.run_for(294s);
    CHECK(guest.trouble().empty());
    world.run_for(2s);
    CHECK(guest.trouble() == "lost");
}

TEST_CASE_FIXTURE(Playing, "a seat is held for 60 s") {
    guest.line.cut_until = world.now + 63s;
    world.run_for(60s);
    CHECK(owner.room().members_size() == 2);
    world.run_for(2s);
    CHECK(owner.room().members_size() == 1);
    CHECK(owner.news.back().kind() == pb::News::LOST);
    world.run_for(6s);
    CHECK(guest.trouble() == "seat_gone");
}

TEST_CASE_FIXTURE(Playing,
                  "a client that crashed takes its seat again with its token, even on a locked room") {
    pb::Enter again;
    again.set_resume(owner.code());
    again.set_token(guest.session->token());
    world.crash(guest);
    world.ask(owner, lock_request(true));
    world.run_for(20s);
    Client& restarted = world.enter(again);
    CHECK(restarted.seats() == std::vector{1});
    CHECK(plays_within(restarted, 1s));
}

TEST_CASE_FIXTURE(Playing, "someone removed while out of touch is told so on their return") {
    guest.line.cut_until = world.now + 20s;
    world.ask(owner, remove_request(guest.state().member));
    world.run_for(24s);
    CHECK(guest.trouble() == "removed");
}

TEST_CASE_FIXTURE(Playing, "a wrong token costs the real player nothing") {
    pb::Enter forged;
    forged.set_resume(owner.code());
    CHECK(world.enter(forged, "Guest 1", guest.ip).trouble() == "seat_gone");
    CHECK(plays_within(guest, 200ms));
    CHECK(guest.session->resumes() == 0);
}

TEST_CASE_FIXTURE(Playing, "a match whose people have all dropped waits for them") {
    for (Client* client : party) client->line.cut_until = world.now + 10s;
    world.run_for(2s);
    const double ticks = world.metric("ticks_total");
    world.run_for(8s);
    CHECK(world.metric("ticks_total") == ticks);
    CHECK(plays_within(guest, 3s));
}

TEST_CASE_FIXTURE(Playing,
                  "one damaged greeting does not cost a seat, but a server of another protocol does") {
    int damaged = 0;
    world.network.tap = [&damaged](Endpoint, Endpoint, std::string& datagram) {
        pb::Greeting greeting;
        if (!read_greeting(datagram, greeting) || damaged-- <= 0) return;
        greeting.set_protocol(99);
        datagram = std::string(greeting_prefix) + greeting.SerializeAsString();
    };
    Client& player = owner;
    for (const int greetings : {1, 100}) {
        damaged = greetings;
        ++player.line.port_changes;
        world.run_for(4s);
        CHECK(player.session->resumes() == 1);
        CHECK(player.trouble() == (greetings == 1 ? "" : "version"));
    }
}

TEST_CASE_FIXTURE(
    Playing, "a notice that is falsely acknowledged, or a false number on the stream, costs a reconnect") {
    Client& player = owner;
    int kind = ENET_PROTOCOL_COMMAND_SEND_RELIABLE;
    // Of the high byte of the command's number.
    std::size_t offset = offsetof(ENetProtocolCommandHeader, reliableSequenceNumber);
    SUBCASE("a notice") {}
    SUBCASE("the stream") {
        kind = ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED;
        offset = offsetof(ENetProtocolSendUnsequenced, unsequencedGroup);
    }
    bool is_done = false;
    world.network.tap = [&](Endpoint, Endpoint to, std::string& datagram) {
        const std::size_t start = (datagram[0] & 0x80) != 0 ? 4 : 2;
        if (to.ip == player.ip && (datagram[start] & ENET_PROTOCOL_COMMAND_MASK) == kind &&
            !std::exchange(is_done, true))
            datagram[start + offset] = 0x10;
    };
    // Notices go on coming, and must not pass for a sound connection.
    for (int line = 0; line < 16; ++line) {
        world.command("say", "Hello");
        world.run_for(400ms);
    }
    CHECK(is_done);
    CHECK(player.session->resumes() == 1);
}

TEST_CASE("a resume is never refused, though the server is full") {
    World world({.limits = {.max_players = 1}});
    Client& player = world.enter(to_create("toy"));
    ++player.line.port_changes;
    CHECK(world.run_until(3s, [&] { return player.session->resumes() == 1; }));
}

TEST_CASE("the server sends something at least every 250 ms, in every phase") {
    World world;
    Client& player = world.enter(to_create("toy"));
    Duration longest{};
    const auto listen = [&](Duration length) {
        world.run_until(length, [&] {
            longest = std::max(longest, world.now - player.session->last_heard());
            return false;
        });
    };
    listen(5s);
    player.session->request(start_request());
    listen(5s);
    player.session->inputs().give(0, {toy::finish});
    listen(5s);
    CHECK(player.is_in(pb::RESULTS));
    CHECK(longest <= 250ms);
}

TEST_CASE_FIXTURE(Playing, "a resume that is never answered is made again, though heartbeats come") {
    world.run_for(1s);
    // On the first new connection, the offer of a key is the only reliable message that gets through.
    std::optional<Endpoint> first;
    bool is_open = false;
    world.network.tap = [&](Endpoint from, Endpoint to, std::string& datagram) {
        if (from.ip == guest.ip && datagram.starts_with(hello_prefix) && !first) first = from;
        const bool has_time = !datagram.empty() && (datagram[0] & 0x80) != 0;
        if (to == first && datagram.size() > 1000) is_open = true;
        if (from == first && is_open && has_time && datagram.size() > 50) datagram.clear();
    };
    ++guest.line.port_changes;
    world.run_for(5s);
    REQUIRE(guest.session->resumes() == 0);
    CHECK(world.run_until(1500ms, [&] { return guest.session->resumes() == 1; }));
}

}  // namespace
}  // namespace periapsis
