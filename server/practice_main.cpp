// periapsis-practice: the game's own server. It has one thread and stock ENet, so it runs wherever the game
// does.
#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <limits>
#include <thread>

#include "common/os/fine_timer.h"
#include "common/os/program.h"
#include "server/directory/directory.h"
#include "server/shard/shard.h"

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
    ShardQueues queues;
    Stats stats;
    Shard shard({limits, catalog, Identity::generate()}, nullptr, queues, stats, Clock::now);
    Directory directory(
        limits, "", {&queues, 1}, [](const LogLine&) {}, [](const std::string&, const auto&) {});
    fmt::print("{}\n", shard.host().bind({loopback_ip, 0}));
    std::fflush(stdout);

    // It has no files and no other players, so there is nothing to wind up.
    std::thread([] {
        while (std::getchar() != EOF) continue;
        std::_Exit(0);
    }).detach();

    while (const auto sleep = shard.run_once()) {
        directory.run_once(Clock::now());
        if (queues.to_shard.needs_wake()) continue;
        // Windows sleeps in whole milliseconds, and would spin through the rest.
        const auto pause = std::chrono::ceil<std::chrono::milliseconds>(sleep->until - Clock::now());
        sleep->wakes_for_traffic ? shard.host().await_datagram(pause) : std::this_thread::sleep_for(pause);
    }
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
