// One whole tick of wave defence: four pilots with wave 30's upgrades, in a crowd that never thins.
#include <benchmark/benchmark.h>

#include "server/games/wave_defence/game.h"
#include "server/games/wave_defence/robots.h"
#include "server/games/wave_defence/waves.h"

namespace periapsis::wave_defence {
namespace {

// Replaces the destroyed at the pads, so that hits, wrecks and arrivals are all part of the cost.
void keep_alive(Run& run, std::size_t robots) {
    using enum RobotKind;
    constexpr std::array mix{chaser, shooter, chaser, dasher, splitter, chaser, shooter, tank};
    const std::vector<Vec2>& pads = run.map->pads();
    if (run.robots.empty()) add_robot(run, sentinel, pads.front());
    if (run.robots.size() > robots) run.robots.resize(robots);
    while (run.robots.size() < robots)
        add_robot(run, mix[run.random.below(mix.size())],
                  pads[run.random.below(static_cast<int>(pads.size()))]);
    for (Seat& seat : run.seats) seat.record.health = 5;
    run.events.clear();
}

void wave_defence_tick(benchmark::State& state) {
    const Dials dials;
    Run run = start(
        dials, {.seed = 1,
                .options = {{"mode", "waves"},
                            {"robots", "classic"},
                            {"difficulty", "normal"},
                            {"start_wave", "30"}},
                .seats = std::vector(seat_count, SeatSetup{.use = SeatSetup::Use::bot, .bot = "pilot"})});
    run.stage = Stage::fight;
    run.sent = run.wave_size;
    run.sentinel_is_due = false;
    const std::array<Input, seat_count> inputs{};
    const auto tick = [&] {
        keep_alive(run, state.range(0));
        step(run, inputs);
    };
    // Until the crowd has reached the drones.
    for (int count = 0; count < 10 * ticks_per_second; ++count) tick();

    double bullets = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        tick();
        bullets += static_cast<double>(run.bullets.size());
    }
    state.counters["bullets"] = {bullets, benchmark::Counter::kAvgIterations};
    if (run.stage != Stage::fight) state.SkipWithError("the fight ended");
}

BENCHMARK(wave_defence_tick)->ArgName("robots")->Arg(20)->Arg(200)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace periapsis::wave_defence
