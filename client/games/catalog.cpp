#include "client/games/catalog.h"

#include "client/games/black_hole/scene.h"
#include "client/games/near_miss/scene.h"
#include "client/games/wave_defence/scene.h"
#include "common/base/lookup.h"

namespace periapsis {

const std::vector<ClientGame>& client_games() {
    static const std::vector<ClientGame> games{black_hole::client_game(), wave_defence::client_game(),
                                               near_miss::client_game()};
    return games;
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
    if (game == nullptr || !can_read(game->schema, match.schema))
        throw CannotShowMatch("this room plays a game that your release cannot show; update to play it");
    return game->make_scene(match.dials);
}

}  // namespace periapsis
