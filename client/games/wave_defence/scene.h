// Wave defence, as the client offers and draws it.
#pragma once

#include "client/games/catalog.h"

namespace periapsis::wave_defence {

ClientGame client_game();

}  // namespace periapsis::wave_defence
