// Strangers and hogs get what their limits allow, and no more, and the rest play on.
#include <doctest/doctest.h>
#include <malloc.h>

#include "common/link/greeting.h"
#include "proto/link.pb.h"
#include "tests/bench/forgery.h"
#include "tests/world/world.h"

namespace periapsis {
namespace {

// A client that does as it is told, and nothing else.
struct Hog {
    Hog(World& its_world, Ip ip)
        : world(its_world),
          connection(server_endpoint, std::make_unique<FakeSocket>(world.network, Endpoint{ip}, ignored),
                     world.now) {}

    void run_for(Duration length, bool listens = true) {
        for (const TimePoint end = world.now + length; world.now < end; world.run_for(10ms)) {
            if (listens) connection.receive(world.now, [](Channel, std::string_view) {});
            connection.send(Channel::stream, "");
            connection.flush(world.now);
        }
    }
    bool is_served() {
        run_for(300ms);
        return world.now - connection.last_heard() < 250ms;
    }

    World& world;
    TimePoint ignored;
    Connection connection;
};

TEST_CASE("an unproven address gets no more bytes than it sent, and costs no memory") {
    World world({.client_url = "https://example.org/" + std::string(130, 'x')});
    Random random(1);
    std::size_t answered = 0;
    std::size_t greetings = 0;
    world.network.tap = [&](Endpoint from, Endpoint, const std::string& datagram) {
        answered += from == server_endpoint ? datagram.size() : 0;
    };
    const auto flood = [&](int datagrams) {
        for (; datagrams > 0; --datagrams) {
            pb::Hello hello;
            hello.set_padding(std::string(random.below(300), '\0'));
            const std::array kinds{junk(random), std::string(hello_prefix) + hello.SerializeAsString(),
                                   connect_datagram(static_cast<std::uint32_t>(random.bits()), 1)};
            const std::string& datagram = kinds.at(random.below(3));
            answered = 0;
            world.network.deliver({static_cast<Ip>(random.bits()), 4000}, server_endpoint, datagram,
                                  world.now);
            world.run_for(1ms);
            greetings += answered > 0 ? 1 : 0;
            if (answered > datagram.size()) FAIL("it answered ", datagram.size(), " bytes with ", answered);
        }
    };
    // The allocator keeps a few freed blocks of each size.
    flood(10'000);
    const std::size_t before = mallinfo2().uordblks;
    flood(20'000);
    CHECK(greetings > 1000);
    // Under a byte a datagram, which leaves room for the dashboard's history.
    CHECK(mallinfo2().uordblks < before + 20'000);
    CHECK(world.log.empty());
}

TEST_CASE("however many handshakes stall, a newcomer gets in and a player resumes") {
    World world;
    Client& player = world.enter(to_create("toy"));
    std::map<Endpoint, std::uint32_t> cookies;
    world.network.tap = [&](Endpoint, Endpoint to, const std::string& datagram) {
        if (pb::Greeting greeting; to.port == 4000 && read_greeting(datagram, greeting))
            cookies[to] = greeting.cookie();
    };
    for (Ip ip = 0; ip < 40; ++ip)
        world.network.deliver({household_ip + ip, 4000}, server_endpoint, write_hello(1), world.now);
    world.run_for(10ms);
    std::uint32_t attempt = 0;
    const auto flood_until = [&](Duration limit, const std::function<bool()>& is_done) {
        return world.run_until(limit, [&] {
            for (const auto& [from, cookie] : cookies)
                world.network.deliver(from, server_endpoint, connect_datagram(cookie, ++attempt), world.now);
            return is_done();
        });
    };
    flood_until(1s, [] { return false; });

    world.impairment.delay = 100ms;
    Client& newcomer = world.connect();
    newcomer.session->enter(to_join(player.code()));
    CHECK(flood_until(2s, [&] { return newcomer.state().room.has_value(); }));
    ++player.line.port_changes;
    CHECK(flood_until(2s, [&] { return player.session->resumes() == 1; }));
}

TEST_CASE("connections that never enter a room cannot keep a newcomer out, or push a player out") {
    World world({.limits = {.max_players = 8}});
    std::array<const Client*, 6> household{};
    for (const Client*& player : household) player = &world.enter(to_create("toy"), "Ada", household_ip);
    for (int idler = 0; idler < 6 * 58; ++idler) {
        world.connect(household_ip + idler % 6);
        world.run_for(5ms);
    }
    CHECK(world.enter(to_create("toy")).trouble() == "");
    for (const Client* player : household) CHECK(player->session->resumes() == 0);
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

TEST_CASE("a client that never acknowledges is cut off before it costs much memory") {
    World world;
    Hog hog(world, household_ip);
    hog.run_for(100ms);
    REQUIRE(hog.is_served());
    for (int request = 0; request < 2000; ++request) {
        hog.connection.send(Channel::reliable, start_request().SerializeAsString());
        if (request % 20 == 0) hog.run_for(10ms, false);
    }
    hog.run_for(1s, false);
    hog.run_for(1s);
    CHECK_FALSE(hog.is_served());
}

TEST_CASE("a connection that asks for nothing is closed after a minute") {
    World world;
    const Client& idler = world.connect();
    world.run_for(lingering_limit - 1s);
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
    for (int match = 0; match < max_surrenders_per_minute; ++match) CHECK(start_and_give_up() == "");
    CHECK(start_and_give_up() == "too_fast");
    world.run_for(6s);
    CHECK(start_and_give_up() == "");
}

TEST_CASE("the list holds 4,000 bans, and no more") {
    World world;
    for (Ip ip = 1; ip < max_bans; ++ip) world.bans.push_back({.ip = household_ip + ip});
    world.restart_server();
    CHECK(world.command("ban", "192.0.2.1").status == 200);
    CHECK(world.command("ban", "192.0.2.2").status == 400);
}

TEST_CASE("a gateway keeps 4,096 requests waiting, and no more") {
    const TimePoint now;
    FakeCluster cluster(now);
    const Limits limits;
    Post post;
    const auto ignore = [](const auto&...) {};
    Directory directory(limits, "", {&post, 1}, ignore, ignore);
    const Gateway gateway(cluster.kubernetes(), directory, limits, "key", ignore, [now] { return now; });
    for (std::size_t asks = 0; asks <= max_waiting_asks; ++asks)
        post.to_directory.send(Ask{.kind = Ask::Kind::list});
    directory.run_once(now);
    const std::vector<ToShard> answers = post.to_shard.take();
    REQUIRE(answers.size() == 1);
    CHECK(std::get<Denial>(answers.front()).reason == Reason::too_fast);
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

TEST_CASE("the server holds max_rooms, and no more") {
    World world({.limits = {.max_rooms = 3}});
    for (int room = 0; room < 3; ++room) CHECK(world.enter(to_create("toy")).trouble() == "");
    CHECK(world.enter(to_create("toy")).trouble() == "server_full");
}

}  // namespace
}  // namespace periapsis
