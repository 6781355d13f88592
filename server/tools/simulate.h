// Plays bots against each other with no network and no clock.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "server/games/game.h"

namespace periapsis {

struct SimPlan {
    std::vector<std::string> bots;
    std::map<std::string, std::string> options;
    std::int64_t matches = 1;
    std::uint64_t seed = 1;
    // 0 for one on each core.
    int threads = 0;
    // Called after each step, if the options ask for advice.
    std::function<void(Match&, Tick)> consult;
    // If set, called after each step with a spectator's view, including the insight overlay.
    std::function<void(Tick, const View&, const std::vector<Event>&)> watch;
};

struct SimTotals {
    std::int64_t ticks = 0;
    // Summed over the threads.
    Duration busy{};
    std::uint64_t state_hash = 0;
    // Summed over the matches. A median or a mean instead keeps one value from each match.
    std::vector<Figure> figures;
};

// The figure's median or mean, whichever it asks for.
double average_of(Figure figure);

// Throws a Refusal if the plan does not suit the game.
SimTotals simulate(const Game& game, const SimPlan& plan);

}  // namespace periapsis
