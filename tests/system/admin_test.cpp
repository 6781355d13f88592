// The admin API: who may use it, and what it does to a running server.
#include <doctest/doctest.h>

#include <boost/json/parse.hpp>

#include "tests/world/toy_game.h"
#include "tests/world/world.h"

namespace periapsis {
namespace {

std::string text_at(const boost::json::value& object, const char* key) {
    return std::string(object.at(key).as_string());
}

std::string id_of(const Client& client) {
    return client.code() + "-" + std::to_string(client.state().member);
}

pb::Enter from_computer(pb::Enter enter, const std::string& device) {
    enter.set_device(device);
    return enter;
}

TEST_CASE("the API needs the token, and no other site's page can use it") {
    World world;
    const std::string bearer = "Bearer " + world.admin_token;
    const auto status = [&](const std::string& authorization, const std::string& host,
                            const std::string& origin) {
        return world.send({"GET", "/api/status", authorization, host, origin}).status;
    };
    CHECK(status("", "127.0.0.1:9777", "") == 401);
    CHECK(status(bearer + "0", "127.0.0.1:9777", "") == 401);
    CHECK(world.send({"POST", "/api/drain", "", "127.0.0.1:9777"}).status == 401);
    for (const std::string host :
         {"127.0.0.1:9777", "LocalHost:8000", "[::1]:9777", "10.0.0.5", "admin.example.org:9777"}) {
        CHECK(status(bearer, host, "") == 200);
        CHECK(status(bearer, host, "http://" + host) == 200);
    }
    for (const char* host : {"", "evil.example:9777", "localhost.evil.example", "127.0.0.1.evil.example"}) {
        CHECK(status(bearer, host, "") == 403);
        CHECK(world.send({"GET", "/", "", host}).status == 403);
    }
    for (const char* origin : {"null", "http://evil.example", "http://127.0.0.1:8000"})
        CHECK(status(bearer, "127.0.0.1:9777", origin) == 403);
    CHECK(world.get("/api/drain", bearer).status == 404);
}

TEST_CASE("a sign-in link works once, within ten minutes, and its session for twelve hours") {
    World world;
    const auto link = [&] { return text_at(boost::json::parse(world.command("link").body), "code"); };
    const auto sign_in = [&](const std::string& code) {
        return world.send({"POST", "/api/sign-in", "", "localhost", "", R"({"argument":")" + code + "\"}"});
    };
    const std::string code = link();
    const std::string stale = link();
    CHECK(world.get("/api/status", "Bearer " + code).status == 401);
    world.now += 10min - 1s;
    const std::string session = "Bearer " + text_at(boost::json::parse(sign_in(code).body), "token");
    CHECK(sign_in(code).status == 401);
    world.now += 1s;
    CHECK(sign_in(stale).status == 401);
    world.now += 12h - 2s;
    CHECK(world.get("/api/status", session).status == 200);
    world.now += 1s;
    CHECK(world.get("/api/status", session).status == 401);
}

TEST_CASE("64 links and 64 sessions are good at once, and the next of each ends the oldest") {
    const TimePoint now;
    Access access("token", "");
    std::vector<std::string> links(65);
    for (std::string& link : links) link = access.make_link_code(now);
    CHECK_FALSE(access.sign_in(links[0], now));

    std::vector<HttpRequest> sessions;
    for (const std::string& link : std::span(links).subspan(1))
        sessions.push_back({.authorization = "Bearer " + access.sign_in(link, now).value()});
    CHECK(access.is_authorised(sessions[0], now));
    REQUIRE(access.sign_in(access.make_link_code(now), now));
    CHECK_FALSE(access.is_authorised(sessions[0], now));
    CHECK(access.is_authorised(sessions[1], now));
}

TEST_CASE("rooms and players are listed, with names as text") {
    World world;
    const std::string name = R"(<b>"\',)";
    const Client& player = world.enter(to_create("toy"), name, household_ip);
    world.run_for(100ms);
    const boost::json::value players = world.report("players");
    CHECK(text_at(players.at(0), "id") == id_of(player));
    CHECK(text_at(players.at(0), "name") == name);
    CHECK(text_at(players.at(0), "address") == "203.0.113.1");
    CHECK(text_at(world.report("rooms").at(0), "code") == player.code());
    CHECK(world.report("status").at("humans") == 1);
}

TEST_CASE("kick, say and close reach the players, and name what is not there") {
    World world;
    const auto party = world.gather("toy", 1);
    CHECK(world.command("say", "Back in\nfive").status == 200);
    CHECK(party[1]->announcements == std::vector<std::string>{"Back in five"});
    CHECK(world.command("say", " ").status == 400);
    CHECK(world.command("say", std::string(200, 'x')).status == 200);
    CHECK(world.command("say", std::string(201, 'x')).status == 400);

    CHECK(world.command("kick", party[0]->code() + "-9").status == 404);
    CHECK(world.command("kick", id_of(*party[0])).status == 200);
    CHECK(party[0]->trouble() == "removed");
    CHECK(party[1]->room().owner() == party[1]->state().member);

    CHECK(world.command("close", "0000").status == 404);
    CHECK(world.command("close", party[1]->code()).status == 200);
    CHECK(party[1]->trouble() == "room_closed");
    CHECK(world.has_logged("operator: Closed room"));
}

TEST_CASE("a ban of a player spares others at their address, outlives a restart, and can be lifted") {
    World world;
    const Client& pest = world.enter(from_computer(to_create("toy"), "pest's"), "Pest", household_ip);
    const Client& sibling = world.enter(from_computer(to_create("toy"), "sibling's"), "Sib", household_ip);
    world.run_for(100ms);
    CHECK(world.command("ban", id_of(pest)).status == 200);
    CHECK(pest.trouble() == "banned");
    CHECK(sibling.trouble().empty());

    world.restart_server();
    CHECK(world.enter(from_computer(to_quick_match("toy"), "pest's")).trouble() == "banned");
    CHECK(world.command("unban", text_at(world.report("bans").at(0), "id")).status == 200);
    CHECK(world.enter(from_computer(to_quick_match("toy"), "pest's")).trouble().empty());
    CHECK(world.bans.empty());
}

TEST_CASE("an address is banned only by name") {
    World world;
    const Client& unmarked = world.enter(to_create("toy"), "Pest", household_ip);
    world.run_for(100ms);
    CHECK(world.command("ban", id_of(unmarked)).status == 400);
    CHECK(world.command("ban", "203.0.113.1").status == 200);
    CHECK(unmarked.trouble() == "banned");
    CHECK(world.enter(to_create("toy"), "Pest", household_ip).trouble() == "banned");
    CHECK(world.enter(to_create("toy")).trouble().empty());
}

TEST_CASE("a banned address cannot come back to a seat that it held while away") {
    World world;
    const Client& pest = world.enter(to_create("toy"), "Pest", household_ip);
    world.run_for(100ms);
    world.restart_server();
    world.command("ban", "203.0.113.1");
    world.run_for(5s);
    CHECK(pest.trouble() == "banned");
}

TEST_CASE("0.0.0.0 cannot be banned, and in the file it removes no one who is yet to return") {
    World world;
    const Client& player = world.enter(to_create("toy"));
    CHECK(world.command("ban", "0.0.0.0").status == 400);
    world.bans = {{.ip = 0}};
    world.restart_server();
    CHECK(world.run_until(5s, [&] { return player.session->resumes() == 1; }));
}

TEST_CASE("a drain refuses new rooms and matches, allows reconnects, and exits after the last match") {
    World world;
    Client& playing = world.enter(to_create("toy"));
    Client& waiting = world.enter(to_create("toy", true));
    world.start_playing(playing);
    world.command("drain");
    CHECK(world.enter(to_create("toy")).trouble() == "draining");
    CHECK(world.ask(waiting, start_request()) == "draining");
    world.ask(waiting, ready_request(true));
    ++playing.line.port_changes;
    world.run_for(14min);
    CHECK(playing.session->resumes() == 1);
    CHECK(waiting.is_in(pb::LOBBY));
    CHECK(world.is_server_running());

    SUBCASE("the match ends") {
        playing.session->inputs().give(0, {toy::finish});
        CHECK(world.run_until(5s, [&] { return !world.is_server_running(); }));
        CHECK(playing.is_in(pb::RESULTS));
    }
    SUBCASE("fifteen minutes pass") {
        world.run_for(61s);
        CHECK_FALSE(world.is_server_running());
        world.restart_server();
        CHECK(world.run_until(10s,
                              [&] { return playing.session->resumes() == 2 && playing.is_in(pb::PLAYING); }));
    }
}

TEST_CASE("a picture of a room follows its match") {
    World world;
    Client& player = world.enter(to_create("black-hole"));
    world.start_playing(player);
    CHECK(world.report("picture/" + player.code()).is_null());
    world.run_for(50ms);
    CHECK(world.report("picture/" + player.code()).at("tables").at("ships").as_array().size() == 4);
}

TEST_CASE("the history holds an hour") {
    World world;
    world.enter(to_create("toy"));
    world.run_for(25s);
    CHECK(world.report("history").as_array().back().at("people") == 1);
    world.clients.clear();
    for (int sample = 0; sample < 400; ++sample) {
        world.now += 10s;
        world.run_for(1ms);
    }
    CHECK(world.report("history").as_array().size() == 360);
}

TEST_CASE("a session cannot make a link, and ends when it signs out") {
    World world;
    const std::string code = text_at(boost::json::parse(world.command("link").body), "code");
    const HttpReply signed_in =
        world.send({"POST", "/api/sign-in", "", "localhost", "", R"({"argument":")" + code + "\"}"});
    const std::string session = "Bearer " + text_at(boost::json::parse(signed_in.body), "token");
    CHECK(world.send({"POST", "/api/link", session, "localhost"}).status == 403);
    CHECK(world.send({"POST", "/api/sign-out", session, "localhost"}).status == 200);
    CHECK(world.get("/api/status", session).status == 401);
    CHECK(world.command("sign-out").status == 400);
}

TEST_CASE("a command with anything that it would ignore is refused, and not carried out") {
    World world;
    HttpRequest ban{"POST",      "/api/ban", "Bearer " + world.admin_token,
                    "localhost", "",         R"({"argument":"203.0.113.9","for":"1h"})"};
    const HttpReply reply = world.send(ban);
    CHECK(reply.status == 400);
    CHECK(reply.body.find("for") != std::string::npos);
    ban.body = R"({"argument":"203.0.113.9"})";
    ban.has_query = true;
    CHECK(world.send(ban).status == 400);
    CHECK(world.bans.empty());
    CHECK(world.command("drain", "cancel").status == 400);
    CHECK(world.report("status").at("draining") == false);
}

TEST_CASE("a stray slash in a path changes nothing") {
    World world;
    for (const char* path : {"/metrics/", "//metrics", "/healthz/", "/api/status/", "//api/rooms"})
        CHECK(world.get(path, "Bearer " + world.admin_token).status == 200);
    CHECK(world.get("//api/rooms").status == 401);
}

TEST_CASE("an announcement reaches the players, and the operator, as typed") {
    World world;
    const Client& player = world.enter(to_create("toy"));
    const std::string typed = R"(№1 м² "x" ½ \ ❤️)";
    CHECK(text_at(boost::json::parse(world.command("say", typed).body), "message") ==
          "Announced \"" + typed + "\".");
    CHECK(player.announcements == std::vector{typed});
}

TEST_CASE("the status shows a failing disk and what is left of a drain") {
    World world;
    world.start_playing(world.enter(to_create("toy")));
    CHECK(world.report("status").at("drain_left_s").is_null());
    CHECK(world.metric("storage_failing") == 0);
    world.is_disk_failing = true;
    world.command("drain");
    world.run_for(10s);
    CHECK(world.report("status").at("drain_left_s") == 890);
    CHECK(world.report("status").at("storage_trouble") == "the disk is full");
    CHECK(world.metric("storage_failing") == 1);
}

TEST_CASE("a password is the same however its letters were typed or pasted") {
    World world({.password = "café 🚀"});
    for (const char* typed : {"café 🚀", "café 🚀\uFE0F", "cafe\u0301 🚀", " café\u00A0🚀 \n", "\u200Bｃａｆé 🚀"})
        CHECK(world.enter(with_password(to_create("toy"), typed)).trouble() == "");
    for (const char* typed : {"cafe 🚀", "Café 🚀", "café", "café 🛸"})
        CHECK(world.enter(with_password(to_create("toy"), typed)).trouble() == "wrong_password");
}

}  // namespace
}  // namespace periapsis
