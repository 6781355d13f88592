// Near-miss, as the client offers and draws it.
#pragma once

#include "client/games/catalog.h"

namespace periapsis::near_miss {

ClientGame client_game();

}  // namespace periapsis::near_miss
