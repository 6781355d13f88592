// Floods a server on this machine, or hogs it. floods.sh runs it in a network namespace of its own.
#include <arpa/inet.h>
#include <fmt/format.h>

#include <list>
#include <thread>

#include "client/net/lobby.h"
#include "client/net/session.h"
#include "common/base/errors.h"
#include "common/link/greeting.h"
#include "common/os/program.h"
#include "proto/link.pb.h"
#include "tests/bench/forgery.h"

namespace periapsis {
namespace {

constexpr int addresses = 50;
constexpr int datagrams_per_ms = 20;

sockaddr_in socket_address(Endpoint endpoint) {
    return {.sin_family = AF_INET, .sin_port = htons(endpoint.port), .sin_addr = {htonl(endpoint.ip)}};
}

// A socket can only be bound to an address of this machine, so nothing can be aimed elsewhere.
int own_socket(Ip ip) {
    const int opened = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    const sockaddr_in address = socket_address({ip, 0});
    if (bind(opened, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
        throw UsageError(to_string(ip) + " is not an address of this machine");
    return opened;
}

void each_millisecond(Duration length, const std::function<void(std::int64_t)>& act) {
    const TimePoint start = Clock::now();
    for (std::int64_t ms = 0; Clock::now() - start < length;
         std::this_thread::sleep_until(start + ++ms * 1ms))
        act(ms);
}

void flood(const std::string& kind, Endpoint server, Duration length) {
    Random random(1);
    std::vector<std::pair<int, std::uint32_t>> senders;
    for (Ip offset = 1; offset <= addresses; ++offset)
        senders.emplace_back(own_socket(server.ip + offset), 0);
    const sockaddr_in to = socket_address(server);
    std::uint32_t sent = 0;
    each_millisecond(length, [&](std::int64_t ms) {
        for (int count = 0; count < datagrams_per_ms; ++count) {
            auto& [sender, cookie] = senders[++sent % addresses];
            std::array<char, max_datagram_bytes> reply{};
            const ssize_t size = kind == "stall" ? recv(sender, reply.data(), reply.size(), 0) : 0;
            if (pb::Greeting greeting;
                size > 0 && read_greeting({reply.data(), static_cast<std::size_t>(size)}, greeting))
                cookie = greeting.cookie();
            const bool greets = kind == "hello" || (kind == "stall" && ms % 2000 < 3);
            const std::string datagram = kind == "junk" ? junk(random)
                                         : greets       ? write_hello(sent)
                                                        : connect_datagram(cookie, sent);
            sendto(sender, datagram.data(), datagram.size(), 0, reinterpret_cast<const sockaddr*>(&to),
                   sizeof to);
        }
    });
    fmt::print("{}\n", sent / (length / 1s));
}

pb::Enter costliest_room() {
    pb::Enter way = to_create("wave-defence");
    for (const auto& [key, value] :
         {std::pair{"mode", "beacons"}, {"robots", "tactical"}, {"difficulty", "hard"}}) {
        pb::Setting& option = *way.mutable_create()->add_options();
        option.set_key(key);
        option.set_value(value);
    }
    return way;
}

// As many connections as one address may have. Each opens the costliest room, or tries to, again and again.
void hog(const std::string& kind, Endpoint server, Duration length) {
    std::vector<std::optional<Session>> sessions(64);
    std::int64_t requests = 0;
    each_millisecond(length, [&](std::int64_t ms) {
        const TimePoint now = Clock::now();
        for (std::size_t index = ms % 4; index < sessions.size(); index += 4) {
            std::optional<Session>& session = sessions[index];
            if (!session || session->state().ending)
                session.emplace(SessionConfig{{to_string(server.ip), server.port}}, now);
            const bool is_in = session->state().room.has_value();
            if (kind == "chatter" || ms / 4 % 13 == 0) {
                ++requests;
                if (!is_in) session->enter(costliest_room());
                if (is_in)
                    session->request(session->state().room->phase() == pb::LOBBY ? start_request()
                                                                                 : to_lobby_request());
            }
            if (kind == "rooms" && is_in && ms % 500 < 4) session->leave(now);
            session->update(now);
            session->take_notices();
        }
    });
    fmt::print("{}\n", requests / (length / 1s));
}

}  // namespace
}  // namespace periapsis

int main(int argc, char** argv) {
    using namespace periapsis;
    Program program("flood", "Floods or hogs a server on this machine, and prints how much it sent a second.",
                    "  flood junk 10.0.0.1:7777 10");
    std::string kind;
    std::string server;
    std::int64_t seconds = 0;
    program.add({"kind", "KIND", "junk, hello, connect or stall; or chatter, restarts or rooms", true}, kind);
    program.add({"server", "IP:PORT", "The next 50 addresses must be this machine's too", true}, server);
    program.add({"seconds", "S", "For how long", true}, seconds, 1, 120);
    return program.run(argc, argv, [&] {
        const Endpoint endpoint = resolve(parse_address(server)).front();
        own_socket(endpoint.ip);
        const bool is_hog = kind == "chatter" || kind == "restarts" || kind == "rooms";
        (is_hog ? hog : flood)(kind, endpoint, seconds * 1s);
    });
}
