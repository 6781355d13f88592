// replay_bench FILE: how long a replay takes to open, and to seek at worst.
#include <fmt/format.h>

#include "client/replay/cursor.h"

int main(int argc, char** argv) {
    using namespace periapsis;
    if (argc != 2) {
        fmt::print(stderr, "Usage: replay_bench FILE\n");
        return 2;
    }
    const std::filesystem::path file = argv[1];
    const TimePoint began = Clock::now();
    ReplayCursor cursor{ReplayReader(file)};
    const Duration opening = Clock::now() - began;

    Duration worst{};
    // The last frame of a chunk costs the most: the whole chunk is read, and the next is unpacked.
    for (int moment = max_chunk_ticks - 1; moment < cursor.length(); moment += max_chunk_ticks / 10) {
        const TimePoint start = Clock::now();
        cursor.seek(moment);
        worst = std::max(worst, Clock::now() - start);
    }
    fmt::print("{:.0f} s, {} bytes, opens in {:.2f} ms, worst seek {:.2f} ms\n", cursor.length() * tick_s,
               std::filesystem::file_size(file), to_seconds(opening) * 1e3, to_seconds(worst) * 1e3);
}
