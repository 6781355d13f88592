// Getting in, and being told plainly when one cannot.
#include <doctest/doctest.h>

#include "common/base/text.h"
#include "common/link/greeting.h"
#include "proto/link.pb.h"
#include "tests/world/world.h"

namespace periapsis {
namespace {

using doctest::Contains;

doctest::String text_of(const Client& client) {
    return (client.state().ending ? client.state().ending->text : client.refusal.text()).c_str();
}

TEST_CASE("a friend joins by the code, in any letter case") {
    World world;
    const Client& owner = world.enter(to_create("black-hole"));
    REQUIRE(owner.code().size() == 6);
    const Client& friendly = world.enter(to_join(" " + lower_trimmed(owner.code())), "Bo");
    CHECK(friendly.code() == owner.code());
    CHECK(friendly.seats() == std::vector{1});
    CHECK(world.has_logged(owner.code() + " black-hole \"Bo\" joined"));
}

TEST_CASE("a wrong code, a full room and a full server each get their own words within a second") {
    World world({.limits = {.max_players = 4}});
    const std::string code = world.gather("toy", 2).front()->code();

    CHECK(text_of(world.enter(to_join("0000"))) == Contains("There is no room 0000"));
    CHECK(text_of(world.enter(to_join(code))) == Contains("That room is full"));
    CHECK(world.enter(to_create("toy")).trouble().empty());
    CHECK(text_of(world.enter(to_create("toy"))) == Contains("The server is full"));
    CHECK(world.metric("refusals_total") == 3);
}

TEST_CASE("another protocol names both releases and who must update") {
    const auto told = [](std::uint32_t protocol) {
        World world({.client_url = "https://example.org/" + std::string(130, 'x')});
        world.network.tap = [protocol](Endpoint, Endpoint, std::string& datagram) {
            pb::Greeting greeting;
            if (!read_greeting(datagram, greeting)) return;
            greeting.set_protocol(protocol);
            greeting.set_release("9.9.9");
            datagram = std::string(greeting_prefix) + greeting.SerializeAsString();
        };
        return text_of(world.enter(to_create("toy")));
    };
    CHECK(told(99) == Contains("9.9.9"));
    CHECK(told(99) == Contains(PERIAPSIS_RELEASE));
    CHECK(told(99) == Contains("Update your game"));
    CHECK(told(99) == Contains("https://example.org/xxx"));
    CHECK(told(0) == Contains("operator must update"));
}

TEST_CASE("with no answer, a client gives up within 10 s and names the address, UDP and the port") {
    World world;
    world.is_stalled = true;
    const Client& client = world.connect();
    REQUIRE(world.run_until(10s, [&] { return client.state().ending.has_value(); }));
    CHECK(text_of(client) == Contains("play.example.org on UDP port 7777"));
}

TEST_CASE("nothing is sent to a server whose identity has changed") {
    World world;
    Client& client = world.connect(0, Identity::generate().public_key());
    client.session->enter(to_create("toy"));
    world.run_for(1s);
    CHECK(client.trouble() == "identity_changed");
    CHECK(world.log.empty());

    const Client& trusting = world.connect(0, world.identity.public_key());
    CHECK(world.run_until(1s, [&] { return trusting.state().welcome.has_value(); }));
}

TEST_CASE("without the password there is no room, list, quick match or watching") {
    World world({.password = "open sesame"});
    bool was_seen = false;
    world.network.tap = [&](Endpoint, Endpoint, std::string& datagram) {
        was_seen = was_seen || datagram.find("sesame") != std::string::npos;
    };
    const std::string code = world.enter(with_password(to_create("toy", true), "open sesame")).code();

    for (const pb::Enter& way :
         {to_create("toy"), to_join(code), to_join(code, true), to_quick_match("toy")}) {
        CHECK(world.enter(way).trouble() == "wrong_password");
        CHECK(world.enter(with_password(way, "Open sesame")).trouble() == "wrong_password");
        CHECK(world.enter(with_password(way, "open sesame")).state().room.has_value());
    }
    Client& browser = world.connect();
    world.run_for(200ms);
    CHECK(world.ask(browser, list_request(0)) == "wrong_password");
    CHECK(world.ask(browser, list_request(0, "open sesame")).empty());
    CHECK(browser.list.has_value());
    CHECK_FALSE(was_seen);
    CHECK_FALSE(world.has_logged("sesame"));
}

TEST_CASE("guessing is slowed across connections, and a housemate with the right code still gets in") {
    World world;
    const std::string code = world.enter(to_create("toy")).code();
    for (const TimePoint end = world.now + 1min; world.now < end;) {
        world.enter(to_join("0000"), "Guesser", household_ip).session->leave(world.now);
        world.clients.remove_if([](const Client& client) { return client.state().ending.has_value(); });
    }
    // The allowance of 30, and the minute's own 30.
    CHECK(world.metric("refusals_total{reason=\"wrong_code\"}") <= 61);

    const Client& housemate = world.enter(to_join(code), "Bo", household_ip);
    CHECK(world.run_until(3s, [&] { return housemate.state().room.has_value(); }));
}

TEST_CASE("an address opens 16 rooms and no more, unless it is loopback") {
    World world;
    for (int room = 0; room < 16; ++room) {
        CHECK(world.enter(to_create("toy"), "Ada", household_ip).trouble().empty());
        CHECK(world.enter(to_create("toy"), "Ada", loopback_ip).trouble().empty());
    }
    CHECK(world.enter(to_create("toy"), "Ada", household_ip).trouble() == "too_many_rooms");
    CHECK(world.enter(to_create("toy"), "Ada", loopback_ip).trouble().empty());
}

TEST_CASE("an address has a limit of connections") {
    World world({.limits = {.max_connections_per_address = 2}});
    CHECK(world.enter(to_create("toy"), "Ada", household_ip).trouble().empty());
    CHECK(world.enter(to_create("toy"), "Bo", household_ip).trouble().empty());
    CHECK(text_of(world.enter(to_create("toy"), "Cy", household_ip)) == Contains("from your address"));
    CHECK(world.enter(to_create("toy")).trouble().empty());
}

}  // namespace
}  // namespace periapsis
