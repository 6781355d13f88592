// A server whose "black-hole" is the toy game, which no client can draw. It prints its port, and then its
// log.
#include <fmt/format.h>

#include <cstdio>

#include "server/directory/directory.h"
#include "server/shard/shard.h"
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
    ShardQueues queues;
    Stats stats;
    Shard shard({limits, catalog, Identity::generate()}, nullptr, queues, stats, Clock::now);
    Directory directory(
        limits, "", {&queues, 1}, [&print](const LogLine& line) { print(line.text); },
        [](const std::string&, const auto&) {});
    print(std::to_string(shard.host().bind({loopback_ip, 0})));
    while (shard.run_once()) {
        directory.run_once(Clock::now());
        shard.host().await_datagram(4ms);
    }
}
