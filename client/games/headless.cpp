#include "client/games/headless.h"

#include "client/games/black_hole/script.h"
#include "client/games/near_miss/script.h"
#include "client/games/wave_defence/script.h"
#include "common/games/black_hole.h"
#include "common/games/near_miss.h"
#include "common/games/wave_defence.h"

namespace periapsis {
namespace {

struct Entry {
    std::string_view game;
    std::unique_ptr<Script> (*make)(std::uint64_t seed);
};

constexpr auto entries = std::to_array<Entry>({{black_hole::game_id, black_hole::make_script},
                                               {wave_defence::game_id, wave_defence::make_script},
                                               {near_miss::game_id, near_miss::make_script}});

}  // namespace

const std::vector<std::string>& scripted_games() {
    static const std::vector<std::string> games = [] {
        std::vector<std::string> ids;
        ids.reserve(entries.size());
        for (const Entry& entry : entries) ids.emplace_back(entry.game);
        return ids;
    }();
    return games;
}

std::unique_ptr<Script> make_script(const std::string& game, std::uint64_t seed) {
    for (const Entry& entry : entries) {
        if (entry.game == game) return entry.make(seed);
    }
    throw std::runtime_error("the swarm has no script for the game " + game);
}

}  // namespace periapsis
