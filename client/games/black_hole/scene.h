// The black-hole arena, as the client offers and draws it.
#pragma once

#include "client/games/catalog.h"

namespace periapsis::black_hole {

ClientGame client_game();

}  // namespace periapsis::black_hole
