#include "server/tools/simulate.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <numeric>
#include <thread>

#include "common/base/errors.h"
#include "server/games/state_hash.h"

namespace periapsis {
namespace {

// Only dials that make a match endless can reach this.
constexpr std::int64_t max_match_ticks = std::int64_t{24} * 3600 * ticks_per_second;

constexpr std::int64_t matches_per_batch = 4096;

MatchSetup setup_for(const GameInfo& info, const SimPlan& plan) {
    if (std::ssize(plan.bots) < info.min_seats || std::ssize(plan.bots) > info.max_seats) {
        throw Refusal(Reason::bad_request, fmt::format("{} takes {} to {} seats, not {}.", info.id,
                                                       info.min_seats, info.max_seats, plan.bots.size()));
    }
    MatchSetup setup{.options = default_options(info.options)};
    for (const OptionInfo& option : info.options) {
        if (option.sim_default) setup.options[option.key] = *option.sim_default;
    }
    for (const auto& [key, value] : plan.options) set_option(info.options, setup.options, key, value);
    for (int seat = 0; seat < info.max_seats; ++seat) {
        SeatSetup& added =
            setup.seats.emplace_back(SeatSetup{.options = default_options(info.seat_options, seat)});
        if (seat >= std::ssize(plan.bots)) continue;
        added.use = SeatSetup::Use::bot;
        added.bot = find_bot(info, plan.bots[seat]).value;
    }
    return setup;
}

void add_figures(std::vector<Figure>& totals, const std::vector<Figure>& figures) {
    if (totals.empty()) {
        totals = figures;
        return;
    }
    for (std::size_t i = 0; i < figures.size(); ++i) {
        std::vector<std::int64_t>& values = totals[i].values;
        if (figures[i].over_matches == Figure::Over::total) {
            std::ranges::transform(values, figures[i].values, values.begin(), std::plus());
        } else {
            values.push_back(figures[i].values.front());
        }
    }
}

SimTotals play_match(const Game& game, const SimPlan& plan, MatchSetup setup, std::int64_t number) {
    const TimePoint began = Clock::now();
    // Mixed, so that runs with neighbouring seeds share no matches.
    StateHash seed;
    seed.add_bits(plan.seed);
    seed.add_bits(number);
    setup.seed = seed.value();
    setup.matches_before = static_cast<std::uint32_t>(number);

    const bool consults = is_advised(game.info(), setup.options);
    const std::vector<Input> no_inputs(setup.seats.size());
    std::vector<Event> events;
    View view;
    const auto match = game.start(setup);
    Tick tick = 0;
    while (!match->is_over()) {
        if (tick++ == max_match_ticks)
            throw std::runtime_error("a match was not over after a day of game time");
        events.clear();
        match->step(no_inputs, events);
        if (consults) plan.consult(*match, tick);
        if (!plan.watch) continue;
        view.reset(game.info().schema);
        match->view(match->viewpoint(with_insight), view);
        plan.watch(tick, view, events);
    }
    return {tick, Clock::now() - began, match->state_hash(), match->figures()};
}

}  // namespace

double average_of(Figure figure) {
    std::vector<std::int64_t>& values = figure.values;
    const std::size_t count = values.size();
    if (figure.over_matches == Figure::Over::mean)
        return static_cast<double>(std::reduce(values.begin(), values.end())) / static_cast<double>(count);
    std::ranges::sort(values);
    return static_cast<double>(values[(count - 1) / 2] + values[count / 2]) / 2;
}

SimTotals simulate(const Game& game, const SimPlan& plan) {
    const MatchSetup setup = setup_for(game.info(), plan);
    const bool has_observer = plan.watch || is_advised(game.info(), setup.options);
    const int threads = has_observer ? 1
                        : plan.threads > 0
                            ? plan.threads
                            : static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
    SimTotals totals;
    StateHash hash;
    // The results are added up in order, so the number of threads changes nothing.
    for (std::int64_t first = 0; first < plan.matches; first += matches_per_batch) {
        std::vector<SimTotals> batch(std::min(matches_per_batch, plan.matches - first));
        std::atomic<std::int64_t> next = 0;
        const auto work = [&] {
            try {
                for (std::int64_t index = next++; index < std::ssize(batch); index = next++)
                    batch[index] = play_match(game, plan, setup, first + index);
            } catch (...) {
                next = matches_per_batch;
                throw;
            }
        };
        std::vector<std::future<void>> helpers;
        for (int thread = 1; thread < std::min<std::int64_t>(threads, std::ssize(batch)); ++thread)
            helpers.push_back(std::async(std::launch::async, work));
        work();
        for (std::future<void>& helper : helpers) helper.get();
        for (const SimTotals& match : batch) {
            totals.ticks += match.ticks;
            totals.busy += match.busy;
            hash.add_bits(match.state_hash);
            add_figures(totals.figures, match.figures);
        }
    }
    totals.state_hash = hash.value();
    return totals;
}

}  // namespace periapsis
