// periapsis-practice: the game's own server. It has one thread and a plain socket, so it runs wherever the
// game does.
#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <limits>
#include <thread>

#include "common/link/udp_socket.h"
#include "common/os/fine_timer.h"
#include "common/os/program.h"
#include "server/server.h"

namespace periapsis {
namespace {

void serve_practice() {
    ask_for_fine_timer();
    const Catalog catalog = all_games();
    // It lives only as long as its one player's game, so it waits for them however long.
    const Limits limits{.max_players = 16,
                        .max_load_percent = 100,
                        .seat_hold_s = std::numeric_limits<int>::max(),
                        .idle_room_s = 0};
    UdpSocket socket;
    Storage no_storage;
    Server server(
        {{limits, catalog}, Identity::generate()}, std::array<DatagramSocket*, 1>{&socket}, no_storage,
        [](const LogLine&) {}, Clock::now());
    fmt::print("{}\n", socket.bind({loopback_ip, 0}));
    std::fflush(stdout);

    // It has no files and no other players, so there is nothing to wind up.
    std::thread([] {
        while (std::getchar() != EOF) continue;
        std::_Exit(0);
    }).detach();

    run_on_one_thread(server, socket);
}

}  // namespace
}  // namespace periapsis

int main(int argc, char** argv) {
    periapsis::Program program(
        "periapsis-practice",
        "The game starts this for offline practice. It prints its port on loopback, and ends "
        "when its input does.",
        "  periapsis --practice black-hole");
    return program.run(argc, argv, periapsis::serve_practice);
}
