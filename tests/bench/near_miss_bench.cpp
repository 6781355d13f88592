// One tick of near-miss on a full board. Its 24 balls are parallel, so the round never ends.
#include <benchmark/benchmark.h>

#include "server/games/near_miss/game.h"

namespace periapsis::near_miss {
namespace {

void near_miss_tick(benchmark::State& state) {
    Dials dials;
    Round round = start(
        dials, {.seed = 1,
                .options = {{"field", "live"}, {"think", "0"}, {"aim_error", "0"}},
                .seats = std::vector(seat_count, SeatSetup{.use = SeatSetup::Use::bot, .bot = "copycat"})});
    const std::array<Input, seat_count> inputs{};
    while (round.balls.size() < 24) step(round, inputs);
    round.events.clear();
    // Or the last window would end the round.
    dials.window_s = 120;

    // Each batch is the 60 s between two solves of all 276 pairs, so it pays for exactly one.
    constexpr int batch_ticks = 60 * ticks_per_second;
    const Round full = round;
    while (state.KeepRunningBatch(batch_ticks)) {
        round = full;
        for (int tick = 0; tick < batch_ticks; ++tick) step(round, inputs);
    }
    if (round.has_ended() || round.solved_until == full.solved_until)
        state.SkipWithError("the round ended, or was not solved again");
}

BENCHMARK(near_miss_tick);

}  // namespace
}  // namespace periapsis::near_miss
