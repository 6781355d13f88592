#include "server/games/catalog.h"

#include "common/base/lookup.h"
#include "server/games/black_hole/game.h"
#include "server/games/near_miss/game.h"
#include "server/games/wave_defence/game.h"

namespace periapsis {

Catalog all_games() {
    Catalog catalog;
    catalog.push_back(black_hole::make_game());
    catalog.push_back(wave_defence::make_game());
    catalog.push_back(near_miss::make_game());
    return catalog;
}

const Game& find_game(const Catalog& catalog, std::string_view id) {
    return *look_up(
        catalog, [](const auto& game) { return game->info().id; }, "game", id);
}

}  // namespace periapsis
