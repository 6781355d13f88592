// periapsis-swarm
#include <fmt/format.h>

#include <boost/json/value.hpp>
#include <csignal>
#include <thread>

#include "client/swarm/sockets.h"
#include "client/swarm/swarm.h"
#include "common/base/errors.h"
#include "common/base/lookup.h"
#include "common/base/text.h"
#include "common/os/program.h"
#include "common/os/report.h"

namespace periapsis {
namespace {

constexpr Duration slice = tick_period / 16;
constexpr std::int64_t max_swarm_players = 4000;

volatile std::sig_atomic_t is_interrupted = 0;

double share(std::uint64_t part, std::uint64_t whole) {
    return whole == 0 ? 0 : rounded(static_cast<double>(part) / static_cast<double>(whole), 4);
}

boost::json::object report_of(const Tally& tally, double seconds, const SwarmPlan& plan) {
    const Measures& measures = tally.measures;
    const double player_s = tally.seated * seconds;
    boost::json::object report{
        {"players", tally.seated},
        {"refused", tally.refused},
        {"dropped", tally.dropped},
        {"resumed", tally.resumed},
        {"snapshots_per_player_s",
         player_s > 0 ? rounded(static_cast<double>(measures.snapshots) / player_s, 2) : 0},
        {"play_share", share(measures.live_frames, measures.frames)},
        {"rounds_finished", measures.rounds},
        {"matches_finished", measures.matches},
        {"smooth_share", share(measures.smooth_frames, measures.live_frames)},
        {"input_to_view_ms", boost::json::object{{"p50", rounded(input_delay_ms(measures, 0.5), 1)},
                                                 {"p99", rounded(input_delay_ms(measures, 0.99), 1)}}}};
    if (plan.handicap > 0s) {
        report["handicapped_rounds"] = measures.decided_rounds;
        report["handicapped_win_share"] = share(measures.rounds_won, measures.decided_rounds);
    }
    if (plan.churn) {
        report["churn_actions"] = tally.churn_actions;
        report["longest_recovery_ms"] = measures.longest_recovery / 1ms;
    }
    return report;
}

void run(const SwarmPlan& plan, double warmup_s, double seconds, bool as_json) {
    // An interrupted swarm still says goodbye, or its seats would be held for a minute.
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { is_interrupted = 1; });
    const Sockets sockets;
    Swarm swarm(plan, [&sockets](Line& line) { return sockets.open(line); });
    TimePoint now = Clock::now();
    const auto run_until = [&](const auto& is_done) {
        for (TimePoint due = now; !is_done(); due = std::max(due + slice, now)) {
            std::this_thread::sleep_until(due);
            now = Clock::now();
            sockets.poll(now);
            swarm.update(now);
        }
    };
    const auto run_for = [&](double length_s) {
        const TimePoint end = now + from_seconds(length_s);
        run_until([&] {
            return now >= end || is_interrupted != 0 || swarm.tally().dropped == swarm.tally().seated;
        });
    };
    const auto leave = [&] {
        swarm.leave(now);
        run_until([&] { return swarm.has_left(); });
    };

    run_until([&] { return swarm.is_settled() || is_interrupted != 0; });
    if (swarm.tally().seated > 0) fmt::print(stderr, "{} players are seated\n", swarm.tally().seated);
    run_for(warmup_s);
    swarm.tally().measures = {};
    const TimePoint start = now;
    run_for(seconds);
    const Tally tally = swarm.tally();
    const bool has_lost_server = swarm.is_cut_off() && !plan.churn;
    print_report(report_of(tally, to_seconds(now - start), plan), as_json);
    std::fflush(stdout);
    leave();

    if (tally.refused + tally.dropped > 0) {
        throw std::runtime_error(
            fmt::format("{} refused and {} dropped. {}", tally.refused, tally.dropped, tally.trouble));
    }
    if (has_lost_server)
        throw std::runtime_error("the server stopped answering, and had not returned by the end");
    if (is_interrupted != 0)
        throw std::runtime_error("interrupted; the figures cover less time than was asked for");
}

std::vector<std::string> games_for(const std::string& typed) {
    std::vector<std::string> names = scripted_games();
    names.emplace_back("mixed");
    const std::string game = look_up(names, std::identity(), "game", typed);
    return game == "mixed" ? scripted_games() : std::vector{game};
}

}  // namespace
}  // namespace periapsis

int main(int argc, char** argv) {
    using namespace periapsis;
    Program program(
        "periapsis-swarm", "Fills rooms of your own server with scripted players, and reports what they saw.",
        "  periapsis-swarm --server 127.0.0.1:7777 --game black-hole --rooms 100 --players 4 --seconds 30\n"
        "  periapsis-swarm --server 127.0.0.1:7777 --game mixed --rooms 5 --players 2 --seconds 60 \\\n"
        "      --loss 5 --delay 50 --json");
    SwarmPlan plan;
    std::string server;
    std::string game;
    std::vector<std::string> assignments;
    std::int64_t rooms = 0;
    std::int64_t players = 0;
    double seconds = 0;
    double warmup_s = 0;
    double loss_percent = 0;
    double delay_ms = 0;
    double jitter_ms = 0;
    double drift_ms = 0;
    double kilobytes_per_s = 0;
    double handicap_ms = 0;
    bool as_json = false;
    constexpr double max_seconds = 7 * 24 * 3600;
    program.add({"--server", "HOST:PORT", "The server", true}, server);
    program.add({"--game", "GAME|mixed", "The game; mixed takes them in turn", true}, game);
    program.add({"--rooms", "N", "Rooms to open", true}, rooms, 1, max_swarm_players);
    program.add({"--players", "N", "Players in each room", true}, players, 1, max_seats);
    program.add({"--seconds", "S", "How long to measure", true}, seconds, 0.1, max_seconds);
    program.add({"--warmup", "S", "How long to play first, unmeasured (0). Play begins after about 6 s"},
                warmup_s, 0, max_seconds);
    program.add({"--set", "KEY=VALUE", "A room option, for the games that have it"}, assignments);
    program.add({"--name", "NAME", "The players' name (Swarm)"}, plan.name);
    program.add({"--password", "TEXT", "The server's password"}, plan.password);
    program.add({"--loss", "PERCENT", "Datagrams lost in each direction (0)"}, loss_percent, 0, 100);
    program.add({"--delay", "MS", "Delay in each direction (0)"}, delay_ms, 0, 5000);
    program.add({"--jitter", "MS", "The delay varies by this much either way (0)"}, jitter_ms, 0, 5000);
    program.add({"--drift", "MS", "The delay rises by this much and falls back, every 5 s (0)"}, drift_ms, 0,
                5000);
    program.add({"--bandwidth", "KB_PER_S", "What each player can receive (no limit)"}, kilobytes_per_s, 0,
                1e6);
    program.add(
        {"--handicap", "MS", "Adds this to the round trip of one player in each room, and counts their wins"},
        handicap_ms, 0, 5000);
    program.add({"--public", "", "Make the rooms public, and have the guests find theirs in the list"},
                plan.is_public);
    program.add({"--churn", "", "Leave, rejoin, drop out, change port, remove others and change options"},
                plan.churn);
    program.add({"--json", "", "Print one line of JSON"}, as_json);

    return program.run(argc, argv, [&] {
        if (rooms * players > max_swarm_players)
            throw UsageError(fmt::format("a swarm has {} players at most", max_swarm_players));
        plan.games = games_for(game);
        plan.options = parse_assignments(assignments);
        plan.name = clean_name(plan.name);
        plan.address = parse_address(server);
        plan.find_server = find_by_name(plan.address);
        plan.rooms = static_cast<int>(rooms);
        plan.players = static_cast<int>(players);
        plan.impairment = {
            loss_percent / 100,     from_seconds(delay_ms / 1000), from_seconds(jitter_ms / 1000), 0,
            kilobytes_per_s * 1000, from_seconds(drift_ms / 1000)};
        plan.handicap = from_seconds(handicap_ms / 1000);
        plan.seed = secret_number();
        run(plan, warmup_s, seconds, as_json);
    });
}
