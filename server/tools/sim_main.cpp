// periapsis-sim
#include <fmt/format.h>

#include <boost/algorithm/string/split.hpp>
#include <boost/json/value.hpp>
#include <limits>

#include "common/base/errors.h"
#include "common/os/program.h"
#include "common/os/report.h"
#include "server/config/sources.h"
#include "server/tools/recording.h"
#include "server/tools/sim_advisor.h"
#include "server/tools/simulate.h"

namespace periapsis {
namespace {

struct RunOptions {
    bool as_json = false;
    AdvisorSettings advisor;
};

void run(const Game& game, SimPlan plan, const RunOptions& options) {
    std::optional<SimAdvisor> advisor;
    plan.consult = [&](Match& match, Tick tick) {
        (advisor ? *advisor : advisor.emplace(options.advisor)).consult(match, tick);
    };
    const SimTotals totals = simulate(game, plan);
    const double elapsed_us = to_seconds(totals.busy) * 1e6;

    boost::json::object report{{"matches", plan.matches},
                               {"ticks", totals.ticks},
                               {"us_per_tick", rounded(elapsed_us / static_cast<double>(totals.ticks), 3)},
                               {"state_hash", fmt::format("{:016x}", totals.state_hash)}};
    for (const Figure& figure : totals.figures) {
        if (figure.by_seat) {
            report[figure.name] = boost::json::array(figure.values.begin(), figure.values.end());
        } else if (figure.over_matches != Figure::Over::total) {
            report[figure.name] = rounded(average_of(figure), 3);
        } else {
            report[figure.name] = figure.values.front();
        }
    }
    if (advisor) report["advisor"] = advisor->report();
    print_report(report, options.as_json);
}

#ifdef PERIAPSIS_HAS_REPLAYS
void record(const Game& game, SimPlan plan, const RunOptions& options, const std::string& path) {
    if (plan.matches != 1) throw UsageError("--record holds one match, so it needs --matches 1");
    record_match(game, std::move(plan), path, [&](const SimPlan& watched) { run(game, watched, options); });
}
#else
void record(const Game&, const SimPlan&, const RunOptions&, const std::string&) {
    throw UsageError("--record needs a build with the client");
}
#endif

std::string describe(const Catalog& catalog) {
    std::string text;
    const auto list = [&text](const std::string& title, const std::vector<Choice>& choices) {
        text += fmt::format("\n  {:<14}", title);
        for (const Choice& choice : choices) text += " " + choice.value;
    };
    for (const auto& game : catalog) {
        const GameInfo& info = game->info();
        text += fmt::format("\n\n{}, for {} to {} seats:", info.id, info.min_seats, info.max_seats);
        list("bots", info.bots);
        for (const OptionInfo& option : info.options) {
            list(option.key,
                 option.range
                     ? std::vector<Choice>{{fmt::format("{} to {}", option.range->low, option.range->high)}}
                     : option.choices);
        }
    }
    return text;
}

}  // namespace
}  // namespace periapsis

int main(int argc, char** argv) {
    using namespace periapsis;
    const Catalog catalog = all_games();
    Program program(
        "periapsis-sim", "Plays bots against each other with no network, as fast as it can.",
        "  periapsis-sim black-hole --seats level3,level2 --matches 200\n"
        "  periapsis-sim black-hole --seats level3,level3-gun --matches 200 --set meteors=high --json" +
            describe(catalog));
    std::string game;
    std::string seats;
    std::vector<std::string> assignments;
    std::optional<std::string> config;
    std::optional<std::string> replay;
    std::int64_t seed = 1;
    std::int64_t threads = 0;
    bool as_json = false;
    SimPlan plan;
    program.add({"game", "GAME", "The game to play", true}, game);
    program.add({"--seats", "BOT,BOT,...", "The bot in each seat", true}, seats);
    program.add({"--matches", "N", "How many matches to play", true}, plan.matches, 1, 100'000'000);
    program.add({"--seed", "S", "The same seed gives the same matches (1)"}, seed, 0,
                std::numeric_limits<std::int64_t>::max());
    program.add({"--threads", "N", "The result is the same with any number (one for each core)"}, threads, 1,
                1024);
    program.add({"--set", "KEY=VALUE", "A room option"}, assignments);
    program.add({"--config", "FILE", "A server's TOML file, for its dials and its advisor"}, config);
    program.add({"--record", "FILE", "Save the match as a replay"}, replay);
    program.add({"--json", "", "Print one line of JSON"}, as_json);

    return program.run(argc, argv, [&] {
        Settings settings;
        std::vector<Knob> knobs = list_knobs(settings, catalog);
        read_settings(knobs, config, {});
        const RunOptions options{as_json, settings.advisor};
        boost::split(plan.bots, seats, [](char letter) { return letter == ','; });
        plan.options = parse_assignments(assignments);
        plan.seed = seed;
        plan.threads = static_cast<int>(threads);
        if (replay) return record(find_game(catalog, game), plan, options, *replay);
        run(find_game(catalog, game), plan, options);
    });
}
