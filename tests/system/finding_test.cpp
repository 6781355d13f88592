// The public list and quick match.
#include <doctest/doctest.h>

#include <boost/json/parse.hpp>
#include <set>

#include "tests/world/world.h"

namespace periapsis {
namespace {

TEST_CASE("the list shows open public rooms, eight to a page, with people apart from bots") {
    World world;
    std::set<std::string> open;
    for (int room = 0; room < 10; ++room) open.insert(world.enter(to_create("toy", true)).code());
    world.enter(to_create("toy"));
    world.ask(world.enter(to_create("toy", true)), lock_request(true));
    Client& busy = world.clients.front();
    world.enter(to_join(busy.code()), "Bo");
    world.start_playing(busy);

    Client& browser = world.connect();
    world.run_for(200ms);
    world.ask(browser, list_request(0));
    const pb::RoomList first = browser.list.value();
    world.ask(browser, list_request(1));
    CHECK(first.pages() == 2);
    CHECK(first.rooms_size() == 8);
    CHECK(first.rooms(0).code() == busy.code());
    CHECK(first.rooms(0).humans() == 2);
    CHECK(first.rooms(0).bots() == 1);
    std::set<std::string> listed;
    for (const pb::RoomList& page : {first, browser.list.value()}) {
        for (const auto& room : page.rooms()) listed.insert(room.code());
    }
    CHECK(listed == open);
}

TEST_CASE("a request to join overtakes one for the list that is not answered yet") {
    World world;
    const std::string code = world.enter(to_create("toy", true)).code();
    Client& browser = world.connect();
    world.run_for(200ms);
    browser.session->request(list_request(0));
    browser.session->enter(to_join(code));
    world.run_for(100ms);
    CHECK(browser.trouble().empty());
    CHECK(browser.state().room.has_value());
}

TEST_CASE("GET /lobbies lists the open public rooms") {
    World world;
    CHECK(world.get("/lobbies").body == "[]\n");
    world.enter(to_create("toy"));
    const std::string code = world.enter(to_create("black-hole", true)).code();
    world.run_for(100ms);
    const boost::json::value wanted = boost::json::array{boost::json::object{
        {"code", code}, {"game", "black-hole"}, {"phase", "lobby"}, {"humans", 1}, {"bots", 0}}};
    CHECK(boost::json::parse(world.get("/lobbies").body) == wanted);
}

TEST_CASE("on a server with a password, GET /lobbies needs the admin token") {
    World world({.password = "open sesame"});
    CHECK(world.get("/lobbies").status == 401);
    CHECK(world.get("/lobbies", "Bearer open sesame").status == 401);
    CHECK(world.get("/lobbies", world.admin_token).status == 401);
    CHECK(world.get("/lobbies", "Bearer " + world.admin_token).status == 200);
    CHECK(world.get("/lobbies", "bearer  " + world.admin_token).status == 200);
}

TEST_CASE("quick match has a lone player in a match against bots within 10 s") {
    World world;
    const Client& player = world.enter(to_quick_match("black-hole"));
    // The rest of the time is for the round's own countdown.
    CHECK(world.run_until(5s, [&] { return player.is_in(pb::PLAYING); }));
    world.run_for(100ms);
    CHECK(world.metric("players{kind=\"bot\"}") == 3);
}

TEST_CASE("quick match prefers the public room with the most people and a seat") {
    World world;
    world.gather("toy", 1);
    world.enter(to_create("toy", true));
    const std::string livelier = world.enter(to_create("toy", true)).code();
    world.enter(to_join(livelier));
    world.enter(to_create("black-hole", true));
    CHECK(world.enter(to_quick_match("toy")).code() == livelier);
    const Client& next = world.enter(to_quick_match("toy"));
    CHECK(next.code() != livelier);
    CHECK(next.room().members_size() == 2);
}

TEST_CASE("a rush of quick matches fills rooms, and turns no one away") {
    World world;
    for (int player = 0; player < 30; ++player) world.connect().session->enter(to_quick_match("toy"));
    world.run_for(1s);
    CHECK(world.metric("players{kind=\"human\"}") == 30);
    CHECK(world.metric("rooms{") <= 12);
}

TEST_CASE("an empty room closes, and its code leads nowhere") {
    World world;
    Client& owner = world.enter(to_create("toy"));
    const std::string code = owner.code();
    owner.session->leave(world.now);
    world.run_for(200ms);
    CHECK(owner.trouble() == "left");
    CHECK(world.enter(to_join(code)).trouble() == "wrong_code");
}

}  // namespace
}  // namespace periapsis
