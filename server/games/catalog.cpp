#include "server/games/catalog.h"

#include "common/base/lookup.h"

// One line for each game, in the order that players see. The name is the namespace of its make_game().
#define FOR_EACH_GAME(GAME) \
    GAME(black_hole)        \
    GAME(wave_defence)      \
    GAME(near_miss)

#define DECLARE_GAME(name)             \
    namespace name {                   \
    std::unique_ptr<Game> make_game(); \
    }
#define ADD_GAME(name) catalog.push_back(name::make_game());

namespace periapsis {

FOR_EACH_GAME(DECLARE_GAME)

Catalog all_games() {
    Catalog catalog;
    FOR_EACH_GAME(ADD_GAME)
    return catalog;
}

const Game& find_game(const Catalog& catalog, std::string_view id) {
    return *look_up(
        catalog, [](const auto& game) { return game->info().id; }, "game", id);
}

}  // namespace periapsis
