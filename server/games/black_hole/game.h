// The black-hole arena, behind the interface that all games share.
#pragma once

#include <memory>

#include "server/games/game.h"

namespace periapsis::black_hole {

std::unique_ptr<Game> make_game();

}  // namespace periapsis::black_hole
