#include "client/games/catalog.h"

#include "client/games/headless.h"
#include "common/base/lookup.h"

namespace periapsis {

const std::vector<ClientGame>& client_games() {
#define PERIAPSIS_ENTRY(game) game::client_game(),
    static const std::vector<ClientGame> games{PERIAPSIS_FOR_EACH_GAME(PERIAPSIS_ENTRY)};
#undef PERIAPSIS_ENTRY
    return games;
}

std::vector<Shortcut> game_shortcuts() {
    std::vector<Shortcut> all;
    for (const ClientGame& game : client_games())
        all.insert(all.end(), game.shortcuts.begin(), game.shortcuts.end());
    return all;
}

const ClientGame* find_client_game(std::string_view id) {
    const auto found = std::ranges::find(client_games(), id, &ClientGame::id);
    return found == client_games().end() ? nullptr : &*found;
}

std::string parse_game(std::string_view typed) {
    const auto id_of = [](const ClientGame& game) { return std::string(game.id); };
    return id_of(look_up(client_games(), id_of, "game", typed));
}

std::unique_ptr<Scene> make_scene(const MatchInfo& match) {
    const ClientGame* game = find_client_game(match.game);
    if (game == nullptr || !can_read(match))
        throw CannotShowMatch("this room plays a game that your release cannot show; update to play it");
    return game->make_scene(match.dials);
}

bool toggles_insight(const Keys& keys, std::string_view game_id) {
    const ClientGame* game = find_client_game(game_id);
    return game != nullptr && game->insight_shortcut && keys.was_pressed(*game->insight_shortcut);
}

}  // namespace periapsis
