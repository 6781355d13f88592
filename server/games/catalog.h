// The games that this build can host.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "server/games/game.h"

namespace periapsis {

using Catalog = std::vector<std::unique_ptr<Game>>;

// Every game, with its dials at their defaults.
Catalog all_games();

// Throws a Refusal that lists the games.
const Game& find_game(const Catalog& catalog, std::string_view id);

}  // namespace periapsis
