#include "server/tools/simulate.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "common/errors.h"
#include "server/games/state_hash.h"

namespace periapsis {
namespace {

// Only dials that make a match endless can reach this.
constexpr std::int64_t max_match_ticks = std::int64_t{24} * 3600 * ticks_per_second;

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
    MatchSetup setup = setup_for(game.info(), plan);
    const std::vector<Input> no_inputs(setup.seats.size());
    const bool consults = is_advised(game.info(), setup.options);
    std::vector<Event> events;
    View view;
    SimTotals totals;
    StateHash hash;
    for (std::int64_t number = 0; number < plan.matches; ++number) {
        // Mixed, so that runs with neighbouring seeds share no matches.
        StateHash seed;
        seed.add_bits(plan.seed);
        seed.add_bits(number);
        setup.seed = seed.value();
        setup.matches_before = static_cast<std::uint32_t>(number);

        const auto match = game.start(setup);
        for (std::int64_t ticks = 0; !match->is_over(); ++ticks, ++totals.ticks) {
            if (ticks == max_match_ticks)
                throw std::runtime_error("a match was not over after a day of game time");
            events.clear();
            match->step(no_inputs, events);
            if (consults) plan.consult(*match, static_cast<Tick>(ticks + 1));
            if (!plan.watch) continue;
            view.reset(game.info().schema);
            match->view(match->viewpoint(with_insight), view);
            plan.watch(static_cast<Tick>(ticks + 1), view, events);
        }
        hash.add_bits(match->state_hash());
        add_figures(totals.figures, match->figures());
    }
    totals.state_hash = hash.value();
    return totals;
}

}  // namespace periapsis
