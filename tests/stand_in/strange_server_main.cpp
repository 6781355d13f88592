// A server whose "black-hole" is the toy game, which no client can draw. It prints its port, and then its
// log.
#include <fmt/format.h>

#include <cstdio>

#include "common/link/udp_socket.h"
#include "server/server.h"
#include "tests/world/toy_game.h"

int main() {
    using namespace periapsis;
    const auto print = [](const std::string& line) {
        fmt::print("{}\n", line);
        std::fflush(stdout);
    };
    Catalog catalog;
    catalog.push_back(toy::make_game("black-hole"));
    const Limits limits;
    UdpSocket socket;
    Storage no_storage;
    Server server(
        {{limits, catalog}, Identity::generate()}, std::array<DatagramSocket*, 1>{&socket}, no_storage,
        [&print](const LogLine& line) { print(line.text); }, Clock::now());
    print(std::to_string(socket.bind({loopback_ip, 0})));
    run_on_one_thread(server, socket);
}
