// One game on one screen: four pictures, and the controls as they are bound now.
#pragma once

#include <memory>

#include "client/games/catalog.h"
#include "client/screens/page.h"

namespace periapsis {

std::unique_ptr<Page> open_how_to(const ClientGame& game);

}  // namespace periapsis
