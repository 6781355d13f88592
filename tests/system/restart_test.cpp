// A restart costs at most the current round.
#include <doctest/doctest.h>

#include "common/games/black_hole.h"
#include "common/games/wave_defence.h"
#include "proto/checkpoint.pb.h"
#include "server/rooms/checkpoint.h"
#include "tests/world/toy_game.h"
#include "tests/world/world.h"

namespace periapsis {
namespace {

// What a restart must not change.
std::string lasting_part(pb::RoomState room) {
    room.clear_phase();
    room.clear_next_phase_ms();
    room.clear_standings();
    for (pb::Member& member : *room.mutable_members()) member.clear_away();
    return room.SerializeAsString();
}

bool are_back(World& world, const std::vector<Client*>& party, int resumes) {
    return world.run_until(5s, [&] {
        return std::ranges::all_of(
            party, [resumes](const Client* client) { return client->session->resumes() == resumes; });
    });
}

TEST_CASE("after a crash or a shutdown, players find the same code, seats, options, tally and round") {
    World world;
    const auto party = world.gather("toy", 2);
    Client& owner = *party[0];
    world.ask(owner, option_request("colour", "blue"));
    world.ask(*party[2], players_request(0));
    world.ask(owner, seat_request(2, pb::SEAT_BOT, "lazy"));
    world.ask(owner, lock_request(true));
    world.start_playing(owner);
    party[1]->session->inputs().give(0, {toy::finish});
    world.run_for(200ms);
    world.start_playing(owner);
    owner.session->inputs().give(0, {toy::add, {7}});
    world.run_for(700ms);
    const std::string before = lasting_part(owner.room());

    SUBCASE("kill -9") {}
    SUBCASE("SIGTERM") {
        world.shut_server_down();
        world.run_for(10s);
        CHECK(owner.state().server_is_restarting);
        CHECK(owner.trouble().empty());
    }
    world.restart_server();
    REQUIRE(are_back(world, party, 1));
    world.run_for(4s);
    CHECK(lasting_part(owner.room()) == before);
    CHECK(owner.room().seats(1).wins() == 1);
    CHECK(owner.is_in(pb::PLAYING));
    CHECK_FALSE(owner.state().is_reconnecting);
    CHECK(owner.picture.view.rows<toy::SeatRow>().at(0).sum == 7);
}

TEST_CASE("a match that was paused stays so through a restart, until its player plays on") {
    World world;
    Client& player = world.enter(to_create("toy"));
    world.start_playing(player);
    world.ask(player, pause_request(true));
    world.restart_server();
    REQUIRE(are_back(world, {&player}, 1));
    world.run_for(10s);
    CHECK(player.room().paused());
    CHECK(world.metric("ticks_total") == 0);
    world.ask(player, pause_request(false));
    world.run_for(4s);
    CHECK(player.is_in(pb::PLAYING));
}

TEST_CASE("after a restart, no snapshot is decoded against the match from before it") {
    World world;
    Client& player = world.enter(to_create("toy"));
    world.start_playing(player);
    world.restart_server();
    // The notice of the match is lost, and the snapshots, which are smaller, are not.
    const std::uint64_t welcomed = player.state().revision;
    world.network.tap = [&](Endpoint, Endpoint to, std::string& datagram) {
        const bool has_asked = player.state().revision > welcomed && datagram[0] != '\xFF';
        if (to.ip == player.ip && has_asked && datagram.size() > 100) datagram.clear();
    };
    const std::uint64_t decoded = player.session->snapshots_decoded();
    world.run_for(2500ms);
    CHECK(world.metric("ticks_total") > 30);
    CHECK(player.session->snapshots_decoded() == decoded);
}

TEST_CASE("the arena keeps its scores, and wave defence its start and upgrades") {
    World world;
    Client& duellist = world.enter(to_create("black-hole"));
    Client& defender = world.enter(to_create("wave-defence"));
    world.ask(defender, option_request("start_wave", "12"));
    world.start_playing(duellist);
    const auto arena = [&] { return duellist.picture.view.only<black_hole::ArenaRow>(); };
    REQUIRE(world.run_until(5min, [&] { return arena().round == 3; }));
    world.start_playing(defender);
    const Table scores = duellist.picture.view.tables.at(black_hole::SeatRow::table);
    const auto upgrades = defender.picture.view.only<wave_defence::SeatRow>().upgrades;

    world.restart_server();
    REQUIRE(are_back(world, {&duellist, &defender}, 1));
    world.run_for(1s);
    CHECK(arena().round == 3);
    CHECK(duellist.picture.view.tables.at(black_hole::SeatRow::table) == scores);
    CHECK(defender.picture.view.only<wave_defence::RunRow>().wave == 12);
    CHECK(defender.picture.view.only<wave_defence::SeatRow>().upgrades == upgrades);
}

TEST_CASE("seats are held from when the server is ready, and a checkpoint goes when its room does") {
    World world;
    Client& player = world.enter(to_create("toy"));
    world.run_for(100ms);
    world.crash(player);
    world.is_stalled = true;
    world.run_for(10min);
    world.restart_server();
    world.is_stalled = false;
    world.run_for(59s);
    CHECK(world.checkpoints.size() == 1);
    world.run_for(2s);
    CHECK(world.checkpoints.empty());
}

TEST_CASE("a removal outlives a restart, and no token is on the disk") {
    World world;
    const auto party = world.gather("toy", 1);
    const Ip ip = party[1]->ip;
    world.ask(*party[0], remove_request(party[1]->state().member));
    CHECK(world.checkpoints.begin()->second.find(party[0]->session->token()) == std::string::npos);
    world.restart_server();
    CHECK(world.enter(to_join(party[0]->code()), "Bo", ip).trouble() == "removed");
}

TEST_CASE("a mixed swarm loses no seat to restarts at any moment") {
    World world;
    Swarm& swarm = world.launch_swarm({.games = scripted_games(), .rooms = 6, .players = 3});
    Random random(1);
    for (int restart = 1; restart <= 8; ++restart) {
        world.run_for(from_seconds(random.between(0.1, 20)));
        world.restart_server();
        CHECK(world.run_until(5s, [&] { return swarm.tally().resumed == 18 * restart; }));
    }
    CHECK(swarm.tally().dropped == 0);
    CHECK(world.metric("room_failures_total") == 0);
}

TEST_CASE("a checkpoint of a match that no one plays is refused") {
    World world;
    for (const std::string& game : scripted_games()) world.start_playing(*world.gather(game, 1).front());
    const Catalog catalog = all_games();
    const Limits limits;
    REQUIRE(world.checkpoints.size() == 3);
    for (const auto& room : world.checkpoints) {
        pb::SavedRoom saved;
        REQUIRE(saved.ParseFromString(room.second));
        for (pb::SavedRoom::Seat& seat : *saved.mutable_seats()) {
            seat.set_member(0);
            seat.set_is_in_match(false);
        }
        const std::string bytes = saved.SerializeAsString();
        CHECK_THROWS_WITH(restore_room(bytes, catalog, limits, world.now), "its match has too few players");
    }
}

TEST_CASE("a checkpoint with any byte changed is refused, or gives a room that can be saved again") {
    World world;
    for (const std::string& game : scripted_games()) world.start_playing(*world.gather(game, 1).front());
    const Catalog catalog = all_games();
    const Limits limits;
    Random random(1);
    int refused = 0;
    for (const auto& [code, bytes] : world.checkpoints) {
        CHECK(save_room(restore_room(bytes, catalog, limits, world.now), world.now) == bytes);
        for (std::size_t at = 0; at < 3 * bytes.size(); ++at) {
            std::string changed = bytes;
            changed[at / 3] = static_cast<char>(random.bits());
            std::optional<Room> room;
            try {
                room = restore_room(changed, catalog, limits, world.now);
            } catch (const std::exception&) {
                ++refused;
            }
            if (room) CHECK_FALSE(save_room(*room, world.now).empty());
        }
    }
    CHECK(refused > 500);
}

TEST_CASE("after a restart with a new password, a member keeps their seat only by giving it") {
    World world({.password = "old", .shards = 2});
    SUBCASE("in place of another") {}
    SUBCASE("in place of none") {
        world.setup().password = "";
        world.restart_server();
    }
    world.enter(with_password(to_create("toy"), "old"));
    Client& owner = world.enter(with_password(to_create("toy"), "old"));
    world.run_for(100ms);
    pb::Enter way_back;
    way_back.set_resume(owner.code());
    way_back.set_token(owner.session->token());
    const std::uint32_t member = owner.state().member;

    world.setup().password = "new";
    world.restart_server();
    world.run_for(5s);
    CHECK(owner.trouble() == "wrong_password");
    // A known token resumes whatever the way, so every way must ask.
    pb::Enter other_way = to_create("toy");
    other_way.set_token(way_back.token());
    CHECK(world.enter(with_password(other_way, "old")).trouble() == "wrong_password");
    const Client& back = world.enter(with_password(way_back, "new"));
    CHECK(back.state().member == member);
    CHECK(back.code() == way_back.resume());
}

TEST_CASE(
    "while the password stays, the token alone resumes, and the checkpoint does not hold the password") {
    World world({.password = "open sesame"});
    Client& owner = world.enter(with_password(to_create("toy"), "open sesame"));
    world.run_for(100ms);
    pb::Enter way_back;
    way_back.set_resume(owner.code());
    way_back.set_token(owner.session->token());
    world.crash(owner);
    world.restart_server();
    CHECK(world.enter(way_back).code() == way_back.resume());
    for (const std::string& secret : {std::string("open sesame"), digest("open sesame")})
        CHECK(world.checkpoints.at(way_back.resume()).find(secret) == std::string::npos);
}

TEST_CASE("everyone resumes after a restart with a far lower max_players") {
    World world;
    Swarm& swarm = world.launch_swarm({.games = {"black-hole"}, .rooms = 80, .players = 4});
    world.run_for(200ms);
    world.setup().limits.max_players = 20;
    world.restart_server();
    CHECK(world.run_until(10s, [&] { return swarm.tally().resumed == 320; }));
    CHECK(world.enter(to_create("toy")).trouble() == "server_full");
}

}  // namespace
}  // namespace periapsis
