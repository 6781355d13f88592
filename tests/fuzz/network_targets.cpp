// What a server takes from strangers and from its clients, and what a client takes from a server.
#include <boost/endian/conversion.hpp>

#include "common/link/greeting.h"
#include "proto/link.pb.h"
#include "proto/play.pb.h"
#include "server/replication/snapshot_stream.h"
#include "server/rooms/describe.h"
#include "server/rooms/members.h"
#include "server/rooms/phases.h"
#include "server/rooms/seats.h"
#include "tests/fuzz/targets.h"
#include "tests/world/puppet.h"
#include "tests/world/world.h"

namespace periapsis::fuzz {
namespace {

const WorldSetup small_world{.limits = {.max_players = 6, .max_requests_per_s = 1000}};
constexpr Endpoint stranger{household_ip, 4000};

enum DatagramManner { as_it_is, with_cookie };

std::vector<std::string> datagram_seeds() {
    World world;
    std::string all;
    world.network.tap = [&all](Endpoint, Endpoint to, const std::string& datagram) {
        constexpr std::size_t connect_bytes = 52;
        if (to == server_endpoint)
            all += piece(datagram.size() == connect_bytes ? with_cookie : as_it_is, datagram);
    };
    world.enter(to_create("near-miss")).session->leave(world.now);
    world.run_for(300ms);
    return {all, piece(as_it_is, write_hello(1))};
}

void send_datagrams(std::string_view input) {
    World world(small_world);
    std::uint32_t cookie = 0;
    std::size_t answered = 0;
    world.network.tap = [&](Endpoint, Endpoint to, const std::string& datagram) {
        answered += to == stranger ? datagram.size() : 0;
        if (pb::Greeting greeting; read_greeting(datagram, greeting) && cookie == 0)
            cookie = greeting.cookie();
    };
    const auto send = [&world](std::string_view datagram) {
        world.network.deliver(stranger, server_endpoint, datagram, world.now);
        world.run_for(4ms);
    };
    send(write_hello(1));
    const std::string proof = std::string(4, '\0').replace(
        0, 4, reinterpret_cast<const char*>(&(cookie = boost::endian::native_to_big(cookie))), 4);

    bool is_proven = false;
    for (const Piece& datagram : pieces_of(input, 32)) {
        std::string bytes(datagram.bytes);
        if (datagram.manner % 2 == with_cookie && bytes.size() >= proof.size())
            bytes.replace(bytes.size() - proof.size(), proof.size(), proof);
        is_proven = is_proven || bytes.ends_with(proof);
        answered = 0;
        send(bytes);
        insist(is_proven || answered <= bytes.size(), "an unproven address gets no more than it sent");
    }
}

// The low bit of a manner picks one of two clients.
enum MessageManner { as_request = 0, as_input = 2, as_join = 4, as_pause = 6 };

std::vector<std::string> message_seeds() {
    const auto request = [](const pb::Request& message, int who = 0) {
        return piece(as_request + who, message.SerializeAsString());
    };
    const auto entry = [](const pb::Enter& way, char token) {
        pb::Request message;
        *message.mutable_enter() = way;
        message.mutable_enter()->set_token(std::string(token_bytes, token));
        message.mutable_enter()->set_name("Ada");
        return message;
    };
    InputSender inputs;
    inputs.set(0, {.held = 1, .pressed = 3});
    inputs.give(0, {1, {4000, 4000, 100, 0}});
    pb::InputFrame frame;
    inputs.write(170, frame);

    std::vector<std::string> seeds{request(list_request(0)) +
                                   request(entry(to_quick_match("near-miss"), 'a'))};
    for (const std::string& game : scripted_games()) {
        const std::string opening = request(entry(to_create(game, true), 'a')) +
                                    piece(as_join + 1, entry(to_join(""), 'b').SerializeAsString());
        seeds.push_back(opening + request(start_request()) + piece(as_pause, "") +
                        piece(as_input, frame.SerializeAsString()) + request(players_request(0), 1) +
                        request(pause_request(true)) + request(to_lobby_request()));
        seeds.push_back(opening + request(option_request("start_wave", "3")) +
                        request(seat_request(2, pb::SEAT_BOT, "level2")) +
                        request(seat_option_request(0, "team", "red")) + request(players_request(2), 1) +
                        request(say_request(1, 1)) + request(ready_request(true)) +
                        request(lock_request(true)) + request(remove_request(2)) +
                        request(game_request("near-miss")));
    }
    return seeds;
}

void send_messages(std::string_view input) {
    World world(small_world);
    TimePoint ignored;
    std::list<Connection> connections;
    for (int client = 0; client < 2; ++client)
        connections.emplace_back(server_endpoint,
                                 std::make_unique<FakeSocket>(world.network, Endpoint{household_ip}, ignored),
                                 world.now);
    const auto run_for = [&](Duration length, Duration step) {
        for (Duration done{}; done < length; done += step) {
            for (Connection& connection : connections) {
                connection.receive(world.now, [](Channel, std::string_view) {});
                if (step > tick_period) connection.send(Channel::stream, "");
                connection.flush(world.now);
            }
            world.run_for(step);
        }
    };
    run_for(12ms, 2ms);
    insist(connections.back().state() == Connection::State::open, "a client is admitted");

    bool has_paused = false;
    for (const Piece& message : pieces_of(input, 24)) {
        Connection& connection = message.manner % 2 == 0 ? connections.front() : connections.back();
        const int manner = message.manner & 6;
        std::string bytes(message.bytes.substr(0, 1100));
        if (pb::Request request;
            manner == as_join && !world.checkpoints.empty() && request.ParseFromString(bytes)) {
            request.mutable_enter()->mutable_join()->set_code(world.checkpoints.begin()->first);
            bytes = request.SerializeAsString();
        }
        if (manner != as_pause)
            connection.send(manner == as_input ? Channel::stream : Channel::reliable, bytes);
        // Long enough for a match to get past its pre-roll.
        if (manner == as_pause && !std::exchange(has_paused, true)) run_for(3200ms, 400ms);
        run_for(18ms, 9ms);
    }
    insist(!world.has_logged("failed at tick") || world.has_logged("the toy broke"),
           "no client can make a room fail");
    world.restart_server();
}

std::vector<std::string> notice_seeds() {
    std::vector<std::string> seeds;
    const Catalog catalog = all_games();
    const Limits limits;
    const auto notice = [](const pb::Notice& message) { return piece(0, message.SerializeAsString()); };
    for (const auto& game : catalog) {
        Room room{.code = "K7XF", .limits = &limits};
        set_game(room, *game);
        pb::Notice entered;
        entered.set_entered_as(admit(room, "Ada", {}, false, {}));
        start_match(room);
        std::string seed = notice(entered) + notice(match_notice(room)) + notice(room_notice(room, {}));
        SnapshotStream stream(game->info().schema, room.match_number);
        Viewer viewer;
        const std::vector<Input> inputs(room.seats.size());
        for (int tick = 1; tick <= 480; ++tick) {
            run_tick(room, inputs, stream.events(), {});
            stream.begin_tick(room.tick);
            if (tick < 470) continue;
            seed += piece(1, stream.body_for(viewer, *room.match, 1));
            viewer.acknowledge(room.tick);
        }
        seeds.push_back(seed);
    }
    pb::Notice redirect;
    redirect.mutable_redirect()->set_port_step(1);
    seeds.push_back(notice(welcome_notice(catalog, "example.org", false)) + notice(list_notice({}, 0, 1)) +
                    notice(redirect));
    return seeds;
}

void send_notices(std::string_view input) {
    const SeededSecrets secrets(1);
    FakeNetwork network;
    Puppet server(network, server_endpoint, Identity::generate(), small_world.limits);
    TimePoint now = TimePoint() + 24h;
    Session session(
        {{"example.org"},
         [](TimePoint) { return std::vector{server_endpoint}; },
         "",
         [&] { return std::make_unique<FakeSocket>(network, Endpoint{household_ip}, server.ignored); }},
        now);
    session.enter(to_join("K7XF"));
    Picture picture;
    const auto step = [&] {
        now += tick_period;
        server.run_once(now);
        session.update(now);
        session.link_quality(now);
        const Picture before = picture;
        if (session.playback() != nullptr && session.playback()->draw(now, picture))
            take_in(picture, before.match == picture.match ? before.view : View());
        if (session.state().room) seats_of(*session.state().room, session.state().member);
    };
    for (int steps = 0; steps < 6; ++steps) step();
    insist(!session.state().identity_key.empty(), "the client connects");
    for (const Piece& message : pieces_of(input, 32)) {
        const bool is_stream = message.manner % 2 == 1;
        server.transport.send(0, is_stream ? Channel::stream : Channel::reliable,
                              message.bytes.substr(0, is_stream ? 1150 : 16'000));
        step();
    }
    for (int steps = 0; steps < 6; ++steps) step();
}

}  // namespace

std::vector<Target> network_targets() {
    return {{"datagrams", datagram_seeds, send_datagrams},
            {"messages", message_seeds, send_messages},
            {"notices", notice_seeds, send_notices}};
}

}  // namespace periapsis::fuzz
