// Strangers and hogs get what their limits allow, and no more, and the rest play on.
#include <doctest/doctest.h>
#include <malloc.h>

#include "common/link/greeting.h"
#include "proto/link.pb.h"
#include "tests/bench/forgery.h"
#include "tests/world/world.h"

namespace periapsis {
namespace {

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
    const auto bytes_in_use = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
    const std::size_t before = bytes_in_use();
    flood(20'000);
    CHECK(greetings > 1000);
    // Under a byte a datagram, which leaves room for the dashboard's history.
    CHECK(bytes_in_use() < before + 20'000);
    CHECK(world.log.empty());
}

TEST_CASE("malformed, forged, replayed and oversized datagrams are counted, and harm no room") {
    World world;
    Client& player = world.enter(to_create("black-hole"));
    world.start_playing(player);
    std::pair<Endpoint, std::string> input;
    world.network.tap = [&input](Endpoint from, Endpoint to, std::string& datagram) {
        // The flag for a time is on every datagram with a reliable command in it.
        const bool is_stream = datagram.size() > 24 && (datagram[0] & 0x80) == 0 && (datagram[2] & 0x0F) == 9;
        if (to == server_endpoint && is_stream) input = {from, datagram};
    };
    world.run_for(100ms);
    world.network.tap = nullptr;
    const auto drops_of = [&](const std::string& reason, Endpoint from, const std::string& datagram) {
        const std::string series = "datagrams_dropped_total{reason=\"" + reason;
        const double before = world.metric(series);
        world.network.deliver(from, server_endpoint, datagram, world.now);
        world.run_for(20ms);
        return world.metric(series) - before;
    };
    std::string forged = input.second;
    forged.back() ^= 1;
    CHECK(drops_of("replayed", input.first, input.second) == 1);
    CHECK(drops_of("forged", input.first, forged) == 1);
    CHECK(drops_of("stray", {household_ip, 9}, input.second) == 1);
    CHECK(drops_of("too_large", input.first, std::string(1201, 'x')) == 1);
    CHECK(drops_of("malformed", input.first, "") == 1);
    CHECK(drops_of("malformed", input.first, input.second.substr(0, 12)) == 1);

    const std::uint64_t before = player.session->snapshots_decoded();
    Random random(1);
    for (int tick = 0; tick < 120; ++tick) {
        std::string junk(random.below(200), '\0');
        for (char& byte : junk) byte = static_cast<char>(random.bits());
        world.network.deliver(input.first, server_endpoint, junk, world.now);
        world.run_for(tick_period);
    }
    CHECK(player.session->snapshots_decoded() - before >= 119);
    CHECK(player.session->resumes() == 0);
}

TEST_CASE("a connect without the cookie draws no answer") {
    World world;
    int answers = 0;
    world.network.tap = [&answers](Endpoint from, Endpoint, std::string& datagram) {
        constexpr std::size_t connect_bytes = 52;
        if (from != server_endpoint && datagram.size() == connect_bytes) datagram.back() ^= 1;
        if (from == server_endpoint && !datagram.starts_with(greeting_prefix)) ++answers;
    };
    world.connect();
    world.run_for(2s);
    CHECK(world.metric("datagrams_dropped_total{reason=\"bad_cookie\"}") > 0);
    CHECK(answers == 0);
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

TEST_CASE("neither pausing nor closing rooms uses up the load that others' first matches need") {
    World world({.limits = {.max_load_percent = 1}});
    SUBCASE("one room, paused again and again") {
        Client& owner = world.enter(to_create("toy"));
        world.ask(owner, start_request());
        for (int pause = 0; pause < 20; ++pause)
            REQUIRE(world.ask(owner, pause_request(pause % 2 == 0)) == "");
    }
    SUBCASE("room after room") {
        for (int room = 0; room < 20; ++room) {
            Client& owner = world.enter(to_create("toy"));
            world.ask(owner, start_request());
            owner.session->leave(world.now);
        }
    }
    CHECK(world.ask(world.enter(to_create("toy")), start_request()) == "");
}

TEST_CASE("a storm of changes in a crowded room cuts no one off, and all end with its latest state") {
    World world;
    world.impairment.delay = 50ms;
    std::string name;
    for (int letter = 0; letter < 20; ++letter) name += "\U00020000\U0001D167\U0001D168\U0001D169";
    Client& owner = world.enter(to_create("toy"), name);
    for (int watcher = 0; watcher < 16; ++watcher) world.enter(to_join(owner.code(), true), name);
    world.run_for(1s);
    for (int change = 1; change <= 18; ++change) owner.session->request(lock_request(change % 2 == 1));
    owner.session->request(option_request("colour", "blue"));
    world.run_for(3s);
    for (const Client& client : world.clients) {
        CHECK(client.session->resumes() == 0);
        CHECK(client.room().options(0).value() == "blue");
    }
}

TEST_CASE("a room that changes all the time is saved twice a second, and its last change is kept") {
    World world;
    Client& owner = world.enter(to_create("toy"));
    const std::string code = owner.code();
    int saves = 0;
    for (int change = 1; change <= 101; ++change) {
        const std::string before = world.checkpoints.at(code);
        world.ask(owner, lock_request(change % 2 == 1));
        saves += change > 50 && world.checkpoints.at(code) != before ? 1 : 0;
    }
    // After an even number of changes there is nothing new to save.
    CHECK(saves >= 5);
    CHECK(saves <= 16);
    world.ask(owner, option_request("colour", "blue"));
    world.run_for(500ms);
    world.restart_server();
    REQUIRE(world.run_until(5s, [&] { return owner.session->resumes() == 1; }));
    world.run_for(100ms);
    CHECK(owner.room().options(0).value() == "blue");
}

TEST_CASE("a quick match that a room turns down leaves its seat on offer") {
    World world;
    Client& owner = world.enter(to_create("toy", true));
    pb::Enter way = to_quick_match("toy");
    way.set_device("pest");
    world.ask(owner, remove_request(world.enter(way).state().member));
    for (int attempt = 0; attempt < 3; ++attempt) {
        Client& pest = world.enter(way);
        REQUIRE(pest.code() != owner.code());
        pest.session->leave(world.now);
        world.run_for(100ms);
    }
    CHECK(world.enter(to_quick_match("toy")).code() == owner.code());
}

TEST_CASE("an address's rooms still count after a restart") {
    World world({.limits = {.max_rooms_per_address = 1}});
    const Client& owner = world.enter(to_create("toy"), "Ada", household_ip);
    world.restart_server();
    REQUIRE(world.run_until(5s, [&] { return owner.session->resumes() == 1; }));
    CHECK(world.enter(to_create("toy"), "Bo", household_ip).trouble() == "too_many_rooms");
}

}  // namespace
}  // namespace periapsis
