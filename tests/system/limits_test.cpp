// The limits in SECURITY.md, each just inside its edge and just past it.
#include <doctest/doctest.h>

#include <cmath>

#include "common/link/greeting.h"
#include "proto/link.pb.h"
#include "tests/bench/forgery.h"
#include "tests/system/hog.h"
#include "tests/world/puppet.h"
#include "tests/world/world.h"

namespace periapsis {
namespace {

// Unlike World::command, it lets no time pass.
HttpReply say(World& world, const std::string& text) {
    return world.send({"POST", "/api/say", "Bearer " + world.admin_token, "localhost", "",
                       R"({"argument":")" + text + R"("})"});
}

// Opens a connection and abandons it. Gives "open", or what the caller was told, or nothing.
std::string call(World& world, Puppet& server, Ip ip) {
    Hog caller(world, ip);
    for (int exchange = 0; exchange < 4; ++exchange) {
        server.run_once(world.now);
        caller.connection.receive(world.now, [](Channel, std::string_view) {});
        caller.connection.flush(world.now);
    }
    if (caller.connection.state() == Connection::State::open) return "open";
    return caller.connection.rejection().value_or(Ending{}).reason;
}

TEST_CASE("a shard has 4,095 connections at most, whatever max_players is") {
    World world;
    Puppet server(world.network, server_endpoint, world.identity, {.max_players = 10'000});
    for (Ip caller = 0; caller < 4095; ++caller)
        REQUIRE(call(world, server, household_ip + caller) == "open");
    CHECK(call(world, server, household_ip - 1) == "server_full");
}

TEST_CASE("an address has 64 connections, and 192 with those that have fallen silent") {
    World world;
    Puppet server(world.network, server_endpoint, world.identity);
    for (int wave = 0; wave < 3; ++wave) {
        for (int caller = 0; caller < 64; ++caller) REQUIRE(call(world, server, household_ip) == "open");
        CHECK(call(world, server, household_ip) == "server_full");
        world.run_for(1300ms);
    }
    CHECK(call(world, server, household_ip) == "");
    CHECK(call(world, server, household_ip + 1) == "open");
}

TEST_CASE("a client is behind when it has left over 16 KiB unacknowledged") {
    World world;
    Puppet server(world.network, server_endpoint, world.identity);
    REQUIRE(call(world, server, household_ip) == "open");
    server.run_once(world.now);
    for (int kib = 0; kib < 16; ++kib)
        server.transport.send(0, Channel::reliable, std::string(1024 - sealing_bytes, 'x'));
    CHECK_FALSE(server.transport.is_behind(0));
    server.transport.send(0, Channel::reliable, "");
    CHECK(server.transport.is_behind(0));
}

// Gives it a moment in which no one takes its notices.
Session& ask_puppet(World& world, Puppet& server) {
    Session& session = world.connect().session.value();
    session.enter(to_create("toy"));
    for (int exchange = 0; exchange < 50; ++exchange) {
        session.update(world.now += 5ms);
        server.run_once(world.now);
    }
    return session;
}

TEST_CASE("a client keeps 256 notices waiting, and drops the next") {
    World world;
    Puppet server(world.network, server_endpoint, world.identity);
    for (int number = 1; number <= 257; ++number)
        server.answers.emplace_back().set_announcement(std::to_string(number));
    const std::vector<pb::Notice> notices = ask_puppet(world, server).take_notices();
    REQUIRE(notices.size() == 256);
    CHECK(notices.back().announcement() == "256");
}

TEST_CASE("a match may have 16 tables, and with more the player is told that it cannot be read") {
    for (const std::size_t tables : {16, 17}) {
        World world;
        Puppet server(world.network, server_endpoint, world.identity);
        const MatchInfo match{.number = 1, .schema = Schema(tables, {"table", {Column{"cell"}}})};
        write_match_info(match, *server.answers.emplace_back().mutable_match());
        Session& session = ask_puppet(world, server);
        CHECK((session.playback() != nullptr) == (tables == 16));
        CHECK(session.state().ending.value_or(Ending{}).text.ends_with("cannot read.") == (tables == 17));
    }
}

TEST_CASE("a handshake has five seconds") {
    for (const Duration stall : {Duration(4800ms), Duration(5200ms)}) {
        World world;
        Hog hog(world, household_ip);
        // The offer of a key is held back. An acknowledgement, which is all that ENet needs, comes before it.
        constexpr std::size_t acknowledgement_bytes = 12;
        std::optional<std::pair<Endpoint, std::string>> offer;
        world.network.tap = [&](Endpoint from, Endpoint to, std::string& datagram) {
            if (to != server_endpoint || hog.connection.state() != Connection::State::exchanging ||
                datagram.size() <= 40)
                return;
            if (!offer) offer = {from, datagram};
            datagram.resize(*offer == std::pair(from, datagram) ? acknowledgement_bytes : 0);
        };
        hog.run_for(stall);
        world.network.tap = nullptr;
        world.network.deliver(offer.value().first, server_endpoint, offer.value().second, world.now);
        hog.run_for(100ms);
        CHECK((hog.connection.state() == Connection::State::open) == (stall < 5s));
    }
}

TEST_CASE("a connection may send 240 datagrams in a second, and no more") {
    for (const int count : {240, 241}) {
        World world;
        Hog hog(world, household_ip);
        hog.run_for(100ms);
        world.run_for(1s);
        for (int sent = 0; sent < count; ++sent) {
            hog.connection.send(Channel::stream, "");
            hog.connection.flush(world.now);
        }
        world.run_for(100ms);
        CHECK(world.metric("datagrams_dropped_total{reason=\"too_fast\"}") == count - 240);
    }
}

TEST_CASE("inputs that share a datagram each count as one, even beside a forgery") {
    World world;
    Hog hog(world, household_ip);
    hog.run_for(100ms);
    world.run_for(1s);
    int inputs = 0;
    std::string bundle;
    world.network.tap = [&](Endpoint, Endpoint to, std::string& datagram) {
        constexpr std::size_t header_bytes = 2;
        if (to != server_endpoint) return;
        bundle += std::exchange(datagram, "").substr(bundle.empty() ? 0 : header_bytes);
        if (++inputs % 11 != 0) return;
        bundle.back() ^= 1;
        datagram = std::exchange(bundle, "");
    };
    for (int input = 0; input < 25 * 11; ++input) hog.connection.send(Channel::stream, "");
    hog.connection.flush(world.now);
    world.run_for(100ms);
    CHECK(world.metric("datagrams_dropped_total{reason=\"forged\"}") == 24);
    CHECK(world.metric("datagrams_dropped_total{reason=\"too_fast\"}") == 1);
}

TEST_CASE("of a burst of requests, 20 are heeded, 80 more are refused, and the next ends the connection") {
    for (const int count : {20, 100, 101}) {
        World world;
        Client& owner = world.enter(to_create("toy"));
        world.run_for(1s);
        for (int sent = 0; sent < count; ++sent) owner.session->request(lock_request(sent % 2 == 0));
        world.run_for(100ms);
        CHECK(world.metric("refusals_total{reason=\"too_fast\"}") == std::min(count, 100) - 20);
        CHECK(owner.state().ending.has_value() == (count > 100));
    }
}

TEST_CASE("a client may leave 64 KiB unacknowledged, and no more") {
    pb::Notice notice;
    notice.set_announcement(std::string(200, 'x'));
    const std::size_t most = std::size_t{64} * 1024 / (notice.ByteSizeLong() + sealing_bytes);
    for (const std::size_t count : {most, most + 1}) {
        World world;
        Hog hog(world, household_ip);
        hog.run_for(300ms);
        for (std::size_t said = 0; said < count; ++said) say(world, notice.announcement());
        hog.run_for(300ms, false);
        hog.run_for(1s);
        CHECK(hog.is_served() == (count == most));
    }
}

TEST_CASE("a message may be missing for five seconds, and not for eight") {
    for (const Duration wait : {Duration(4900ms), Duration(8100ms)}) {
        World world;
        Hog hog(world, household_ip);
        hog.run_for(300ms);
        std::optional<std::pair<Endpoint, std::string>> missing;
        world.network.tap = [&](Endpoint from, Endpoint to, std::string& datagram) {
            if (to != server_endpoint || datagram.size() < 500) return;
            if (!missing) missing = {from, datagram};
            datagram.clear();
        };
        for (const std::size_t size : {500, 1}) {
            hog.connection.send(Channel::reliable, std::string(size, 'x'));
            hog.run_for(10ms);
        }
        hog.run_for(wait);
        world.network.tap = nullptr;
        world.network.deliver(missing.value().first, server_endpoint, missing.value().second, world.now);
        CHECK(hog.is_served() == (wait < 5s));
    }
}

TEST_CASE("a connection may be silent for five seconds, and not for fifteen") {
    for (const Duration silence : {Duration(4900ms), Duration(15'100ms)}) {
        World world;
        Hog hog(world, household_ip);
        hog.run_for(300ms);
        world.run_for(silence);
        hog.run_for(500ms);
        CHECK(hog.is_served() == (silence < 5s));
    }
}

TEST_CASE("a datagram may have 1,200 bytes") {
    World world;
    for (const std::size_t size : {1200, 1201}) {
        world.network.deliver({household_ip, 4000}, server_endpoint, std::string(size, 'x'), world.now);
        world.run_for(10ms);
        CHECK(world.metric("datagrams_dropped_total{reason=\"too_large\"}") == size - 1200);
    }
}

TEST_CASE("a notice may have 16 KiB") {
    const auto welcome_with = [](std::size_t padding) {
        World world({.public_address = std::string(padding, 'x')});
        const Client& client = world.connect();
        world.run_for(1s);
        pb::Notice notice;
        if (client.state().welcome) *notice.mutable_welcome() = client.state().welcome.value();
        return notice.ByteSizeLong();
    };
    const std::size_t most = std::size_t{16} * 1024 - sealing_bytes;
    const std::size_t padding = most - welcome_with(200) + 200;
    CHECK(welcome_with(padding) == most);
    CHECK(welcome_with(padding + 1) == 0);
}

TEST_CASE("those in no room are left alone while 96 slots are free") {
    constexpr int most = 8 + spare_connections - 96;
    for (const int count : {most, most + 1}) {
        World world({.limits = {.max_players = 8}});
        int hellos = 0;
        world.network.tap = [&hellos](Endpoint, Endpoint, const std::string& datagram) {
            hellos += datagram.starts_with(hello_prefix) ? 1 : 0;
        };
        for (int idler = 0; idler < count; ++idler) {
            world.connect(household_ip + idler % 4);
            world.run_for(5ms);
        }
        world.run_for(1500ms);
        CHECK((hellos > count) == (count > most));
    }
}

TEST_CASE("a connection may guess wrong nine times, and the tenth ends it") {
    World world;
    Client& guesser = world.connect();
    world.run_for(100ms);
    for (int guess = 1; guess <= 10; ++guess) {
        guesser.session->enter(to_join("0000"));
        world.run_for(100ms);
        CHECK(guesser.trouble() == (guess < 10 ? "wrong_code" : "too_fast"));
    }
}

TEST_CASE("an address has 30 wrong guesses at once, and all together have 600") {
    const TimePoint now(1h);
    const Limits limits;
    Guesses guesses(limits);
    for (int guess = 1; guess <= 600; ++guess) {
        guesses.count_miss(guess <= 30 ? household_ip : household_ip + guess, now);
        REQUIRE(guesses.must_wait(household_ip, now) == (guess >= 30));
        REQUIRE(guesses.must_wait(household_ip + 31, now) == (guess == 600));
    }
    CHECK_FALSE(guesses.must_wait(household_ip + 1000, now));
}

TEST_CASE("a connection that asks for nothing is closed after a minute") {
    World world;
    const Client& idler = world.connect();
    world.run_for(59s);
    CHECK(idler.trouble() == "");
    world.run_for(2s);
    CHECK(idler.trouble() == "left");
}

TEST_CASE("a room may give up ten matches in a row, and then one every six seconds") {
    World world;
    Client& owner = world.enter(to_create("toy"));
    const auto start_and_give_up = [&] {
        world.ask(owner, start_request());
        return world.ask(owner, to_lobby_request());
    };
    for (int match = 0; match < 10; ++match) CHECK(start_and_give_up() == "");
    CHECK(start_and_give_up() == "too_fast");
    world.run_for(6s);
    CHECK(start_and_give_up() == "");
}

TEST_CASE("the list holds 4,000 bans, and no more") {
    World world;
    for (Ip ip = 1; ip < 4000; ++ip) world.bans.push_back({.ip = household_ip + ip});
    world.restart_server();
    CHECK(world.command("ban", "192.0.2.1").status == 200);
    CHECK(world.command("ban", "192.0.2.2").status == 400);
}

TEST_CASE("a room saves twenty changes at once, and the next within half a second") {
    World world({.limits = {.max_requests_per_s = 100}});
    Client& owner = world.enter(to_create("toy"));
    world.run_for(20s);
    std::string before;
    for (int change = 1; change <= 21; ++change) {
        before = world.checkpoints.at(owner.code());
        owner.session->request(lock_request(change % 2 == 1));
        REQUIRE(world.run_until(100ms, [&] { return owner.room().locked() == (change % 2 == 1); }));
        CHECK((world.checkpoints.at(owner.code()) != before) == (change <= 20));
    }
    world.run_for(500ms);
    CHECK(world.checkpoints.at(owner.code()) != before);
}

TEST_CASE("16,384 orders may wait for a game loop, and no more") {
    World world;
    world.is_stalled = true;
    for (int order = 0; order < 16'384; ++order) REQUIRE(say(world, "Hi").status == 200);
    CHECK(say(world, "Hi").body.find("not taking orders") != std::string::npos);
    world.is_stalled = false;
    world.run_for(1s);
    CHECK(say(world, "Hi").status == 200);
}

// Kubernetes never answers it.
struct StrandedGateway {
    static constexpr auto ignore = [](const auto&...) {};

    TimePoint now;
    FakeCluster cluster{now};
    Limits limits;
    ShardQueues queues;
    Directory directory{limits, "", {&queues, 1}, ignore, ignore};
    Gateway gateway{cluster.kubernetes(), directory, limits, "key", ignore, [this] { return now; }};
};

TEST_CASE_FIXTURE(StrandedGateway, "a request waits ten seconds at a gateway, and no longer") {
    queues.to_directory.send(PlaceRequest{ListRooms{}});
    directory.run_once(now);
    now += 9999ms;
    gateway.poll();
    CHECK(queues.to_shard.take().empty());
    now += 1ms;
    gateway.poll();
    CHECK(std::get<Denial>(queues.to_shard.take().at(0)).refusal.reason() == Reason::unavailable);
}

TEST_CASE_FIXTURE(StrandedGateway, "a gateway keeps 4,096 requests waiting, and no more") {
    for (std::size_t asks = 0; asks <= 4096; ++asks) queues.to_directory.send(PlaceRequest{ListRooms{}});
    directory.run_once(now);
    const std::vector<ToShard> answers = queues.to_shard.take();
    REQUIRE(answers.size() == 1);
    CHECK(std::get<Denial>(answers.front()).refusal.reason() == Reason::too_fast);
}

TEST_CASE("one address may begin 128 connections in five seconds, and no more") {
    World world;
    constexpr Endpoint from{household_ip, 4000};
    pb::Greeting greeting;
    world.network.tap = [&](Endpoint, Endpoint, const std::string& datagram) {
        read_greeting(datagram, greeting);
    };
    world.network.deliver(from, server_endpoint, write_hello(1), world.now);
    world.run_for(10ms);
    for (int attempt = 1; attempt <= 129; ++attempt)
        world.network.deliver(from, server_endpoint, connect_datagram(greeting.cookie(), attempt), world.now);
    world.run_for(100ms);
    CHECK(world.metric("datagrams_dropped_total{reason=\"too_fast\"}") == 1);
}

TEST_CASE("players cause 6,144 log lines in five minutes, and no more, but an error always passes") {
    TimePoint now(1h);
    const Limits limits;
    ShardQueues queues;
    std::vector<std::string> log;
    Directory directory(
        limits, "", {&queues, 1}, [&log](const LogLine& line) { log.push_back(line.text); },
        [](const auto&...) {});
    for (int line = 0; line < 6144; ++line) queues.to_directory.send(LogLine{.text = "joined"});
    queues.to_directory.send(LogLine{.text = "one too many"});
    queues.to_directory.send(PlaceRequest{JoinRoom{"NONE"}});
    queues.to_directory.send(LogLine{.level = LogLine::Level::error, .text = "failed"});
    directory.run_once(now);
    CHECK(log.size() == 6145);
    CHECK(log.back() == "failed");

    queues.to_directory.send(LogLine{.text = "joined later"});
    directory.run_once(now += 1min);
    CHECK(log.at(6145) == "joined later");
    CHECK(log.back() == "left out 2 lines about rooms and refusals in the last minute");
}

TEST_CASE("the last 4,096 who left can learn why") {
    Farewells farewells;
    farewells.keep({1, "first", {Reason::removed, ""}});
    const Departure other{2, "other", {Reason::left, ""}};
    for (int others = 0; others < 4095; ++others) farewells.keep(other);
    CHECK(farewells.farewell_for("first").reason() == Reason::removed);
    farewells.keep(other);
    CHECK(farewells.farewell_for("first").reason() == Reason::seat_gone);
}

TEST_CASE("the server holds max_rooms, and no more") {
    World world({.limits = {.max_rooms = 3}});
    for (int room = 0; room < 3; ++room) CHECK(world.enter(to_create("toy")).trouble() == "");
    CHECK(world.enter(to_create("toy")).trouble() == "server_full");
}

TEST_CASE("a day's guessing finds one of twenty private rooms less than once in a hundred") {
    World world;
    CHECK(world.enter(to_create("toy", true)).code().size() == 4);
    const double codes = std::pow(code_alphabet.size(), world.enter(to_create("toy")).code().size());
    for (const Ip addresses : {20, 200}) {
        const Limits limits;
        Guesses guesses(limits);
        int tries = 0;
        for (TimePoint now(1h); now < TimePoint(25h); now += 20s) {
            guesses.forget_refilled(now);
            for (Ip ip = household_ip; ip < household_ip + addresses; ++ip) {
                for (; !guesses.must_wait(ip, now); ++tries) guesses.count_miss(ip, now);
            }
        }
        CAPTURE(addresses);
        CHECK(tries > 10'000);
        CHECK(20 * tries / codes < 0.01);
    }
}

TEST_CASE("an address that has spent the day's guesses is told when to come back, whatever code it gives") {
    World world({.limits = {.max_guesses_per_day = 3}});
    const std::string code = world.enter(to_create("toy")).code();
    for (int guess = 0; guess < 3; ++guess)
        CHECK(world.enter(to_join("0000"), "Ada", household_ip).trouble() == "wrong_code");
    for (const std::string& typed : {code, std::string("0000")})
        CHECK(world.enter(to_join(typed), "Ada", household_ip)
                  .refusal.text()
                  .ends_with("Try again in 480 minutes."));
    CHECK(world.enter(to_join(code)).trouble() == "");
}

}  // namespace
}  // namespace periapsis
