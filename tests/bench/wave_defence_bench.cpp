// One whole tick of wave defence, in a crowd that never thins.
#include <benchmark/benchmark.h>

#include "server/games/wave_defence/game.h"
#include "server/games/wave_defence/robots.h"
#include "server/games/wave_defence/spawning.h"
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
        add_robot(run, run.mode == Mode::waves ? mix[run.random.below(mix.size())] : draw_kind(run),
                  pads[run.random.below(static_cast<int>(pads.size()))]);
    for (Seat& seat : run.seats) seat.record.health = 5;
    run.events.clear();
}

// Four pilots with wave 30's upgrades.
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

// A mission that never ends. The destroyed are replaced at the maze's pads.
void tactical_tick(benchmark::State& state) {
    Dials dials;
    dials.beacon_s = 1e6;
    std::vector<SeatSetup> seats(seat_count);
    std::fill_n(seats.begin(), state.range(1), SeatSetup{.use = SeatSetup::Use::bot, .bot = "pilot"});
    Run run = start(dials, {.seed = 1,
                            .options = {{"mode", "beacons"},
                                        {"robots", "tactical"},
                                        {"difficulty", "normal"},
                                        {"start_wave", "1"}},
                            .seats = seats});
    const std::array<Input, seat_count> inputs{};
    std::vector<double> times_us;
    for ([[maybe_unused]] const auto iteration : state) {
        keep_alive(run, state.range(0));
        const TimePoint began = Clock::now();
        step(run, inputs);
        times_us.push_back(to_seconds(Clock::now() - began) * 1e6);
    }
    std::ranges::sort(times_us);
    state.counters["p99.9_us"] = times_us[times_us.size() * 999 / 1000];
    state.counters["worst_us"] = times_us.back();
    if (run.stage != Stage::fight) state.SkipWithError("the fight ended");
}

BENCHMARK(tactical_tick)
    ->ArgNames({"robots", "drones"})
    ->ArgsProduct({{60, 200}, {1, 4}})
    ->Iterations(60'000)
    ->Unit(benchmark::kMicrosecond);
BENCHMARK(wave_defence_tick)->ArgName("robots")->Arg(20)->Arg(200)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace periapsis::wave_defence
