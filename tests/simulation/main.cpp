// Real servers and clients on a fake clock, through seeded storms of faults.
#include <fmt/format.h>

#include "common/os/program.h"
#include "tests/simulation/checked_player.h"
#include "tests/world/rush.h"

namespace periapsis::simulation {
namespace {

constexpr Duration storm_length = 3min;
// With a restart on top, still well within a seat's hold.
constexpr double longest_cut_s = 15;
// More than the CPU that a rush is given can hold.
constexpr int rush_rooms = 24;

class Storm {
public:
    Storm(std::uint64_t seed, Coverage& coverage)
        : random_(seed),
          coverage_(coverage),
          evidence_(clock_),
          world_({.limits = {.max_players = 32 + rush_rooms},
                  .shards = 1 + random_.below(2),
                  .seed = seed,
                  .change_catalog = [this](Catalog& catalog) { add_witnesses(catalog, evidence_); }}) {
        world_.set_dial("black-hole", "wins", 1 + random_.below(3));
        world_.set_dial("black-hole", "hole_growth", 20);
        for (const std::string& game : scripted_games()) open_room(game);
        world_.run_for(100ms);
        world_.network.tap = [this](Endpoint, Endpoint, std::string& datagram) {
            if (corruption_ == 0 || datagram.empty() || !random_.chance(corruption_)) return;
            char& byte = datagram[random_.below(static_cast<int>(datagram.size()))];
            byte = static_cast<char>(byte ^ 1 << random_.below(8));
        };
    }

    void run() {
        for (const TimePoint end = world_.now + storm_length; world_.now < end;) {
            if (random_.chance(1.0 / ticks_per_second)) strike();
            tick();
        }
        corruption_ = 0;
        world_.is_disk_failing = false;
        world_.cpu_per_period = World::cpu_period;
        for (CheckedPlayer& player : players_) player.client().line.impairment = {};
        for (CheckedPlayer& player : players_) {
            for (const TimePoint end = world_.now + 1min; !player.is_up_to_date(); tick())
                insist(world_.now < end,
                       "once the faults end, everyone plays again and has every command answered");
        }
        insist(world_.metric("room_failures_total") == 0, "no room fails");
        rush_starved_server();
    }

    double seconds() const { return to_seconds(world_.now - began_); }

private:
    void rush_starved_server() {
        for (CheckedPlayer& player : players_) player.client().session->leave(world_.now);
        world_.run_for(2s);
        world_.restart_server_with_shards(1);
        Rush rush(world_, rush_rooms);
        world_.work_per_tick = from_seconds(to_seconds(Rush::gold_tick) * random_.between(0.8, 1.1));
        world_.cpu_per_period = from_seconds(random_.between(0.015, 0.03));
        world_.run_for(1s);
        rush.press_for(6s);
        insist(rush.ticks_per_s(5s) > 58, "on a starved CPU, the rooms that were admitted keep their pace");
        insist(rush.playing() < rush_rooms && world_.metric("overloaded") == 1,
               "the rest are held back, and the server says so");
        coverage_.starved_rooms += rush.playing();
    }

    void open_room(const std::string& game) {
        pb::Enter way = to_create(game);
        if (game == "wave-defence") {
            pb::Setting& option = *way.mutable_create()->add_options();
            const bool is_maze = random_.chance(0.2);
            option.set_key(is_maze ? "mode" : "start_wave");
            option.set_value(is_maze ? "beacons" : random_.chance(0.2) ? "30" : "1");
        }
        const std::string code = add_player(way).client().code();
        for (int guests = 1 + random_.below(3); guests > 0; --guests) add_player(to_join(code));
        if (random_.chance(0.5)) add_player(to_join(code, true));
    }

    CheckedPlayer& add_player(const pb::Enter& way) {
        return players_.emplace_back(world_, evidence_, coverage_, way, random_.bits());
    }

    void tick() {
        clock_ = world_.now;
        if (!world_.is_disk_failing) disk_worked_at_ = world_.now;
        world_.run_for(tick_period - 1us);
        if (!world_.is_server_running()) restart();
        if (!evidence_.broken.empty()) throw std::runtime_error(evidence_.broken);
        for (CheckedPlayer& player : players_) player.act();
    }

    void strike() {
        Line& line =
            std::next(players_.begin(), random_.below(static_cast<int>(players_.size())))->client().line;
        const int kind = random_.below(100);
        if (kind < 8) {
            line.impairment = {.delay = from_seconds(random_.between(0, 0.05)),
                               .drift = from_seconds(random_.between(0, 0.25)),
                               .drift_period = from_seconds(random_.between(1, 20))};
        } else if (kind < 40) {
            line.impairment = {random_.between(0, 0.25), from_seconds(random_.between(0, 0.15)),
                               from_seconds(random_.between(0, 0.05)), random_.between(0, 0.1)};
        } else if (kind < 43) {
            world_.cpu_per_period =
                random_.chance(0.4) ? from_seconds(random_.between(0.015, 0.06)) : World::cpu_period;
        } else if (kind < 55) {
            line.impairment = {};
        } else if (kind < 70) {
            if (world_.now > line.cut_until + 10s)
                line.cut_until = world_.now + from_seconds(random_.between(0, longest_cut_s));
        } else if (kind < 78) {
            ++line.port_changes;
        } else if (kind < 90) {
            corruption_ = random_.chance(0.5) ? random_.between(0, 0.05) : 0;
        } else if (kind < 97) {
            world_.is_disk_failing = random_.chance(0.3);
        } else if (kind < 98) {
            world_.shut_server_down();
        } else {
            restart();
        }
    }

    void restart() {
        ++coverage_.restarts;
        insist(world_.metric("room_failures_total") == 0, "no room fails");
        const auto running = [this] {
            return std::ranges::count_if(evidence_.lineages,
                                         [](const auto& lineage) { return lineage.second.is_running; });
        };
        const auto matches = running();
        const bool is_disk_behind = world_.is_disk_behind();
        // A shard looks for progress twice a second.
        evidence_.safe_until = disk_worked_at_ - 600ms;
        world_.restart_server_with_shards(1 + random_.below(3));
        insist(is_disk_behind || running() == matches, "a restart resumes every match");
        for (CheckedPlayer& player : players_) {
            if (is_disk_behind) player.expect_older_tally();
        }
    }

    Random random_;
    Coverage& coverage_;
    TimePoint clock_;
    Evidence evidence_;
    World world_;
    const TimePoint began_ = world_.now;
    std::list<CheckedPlayer> players_;
    double corruption_ = 0;
    TimePoint disk_worked_at_;
};

void run(std::int64_t first_seed, std::int64_t seeds) {
    Coverage coverage;
    int failures = 0;
    for (std::int64_t seed = first_seed; seed < first_seed + seeds; ++seed) {
        std::optional<Storm> storm;
        try {
            storm.emplace(seed, coverage).run();
        } catch (const std::exception& broken) {
            ++failures;
            fmt::print("seed {} at {:.2f} s: {}\n", seed, storm ? storm->seconds() : 0, broken.what());
            std::fflush(stdout);
        }
    }
    fmt::print(
        "{} player-minutes: {} views, {} events, {} commands, {} resumes, {} restarts, {} matches and {} "
        "rooms on a starved CPU\n",
        coverage.played / 1min, coverage.views, coverage.events, coverage.commands, coverage.resumes,
        coverage.restarts, coverage.matches, coverage.starved_rooms);
    if (failures > 0)
        throw std::runtime_error(fmt::format("{} of {} seeds broke a promise", failures, seeds));
    insist(coverage.views > 0 && coverage.events > 0 && coverage.commands > 0 && coverage.resumes > 0,
           "nothing was checked");
}

}  // namespace
}  // namespace periapsis::simulation

int main(int argc, char** argv) {
    periapsis::Program program("simulation",
                               "Plays all three games through faults, for three minutes of fake time a seed.",
                               "  simulation 1 100");
    std::int64_t first = 0;
    std::int64_t count = 0;
    program.add({"first", "SEED", "The first seed", true}, first, 0, 1'000'000'000);
    program.add({"count", "N", "How many", true}, count, 1, 1'000'000);
    return program.run(argc, argv, [&] { periapsis::simulation::run(first, count); });
}
