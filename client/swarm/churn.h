// The mischief of --churn: players leave, drop out, change port, remove each other and change the room.
#pragma once

#include <string_view>

#include "client/swarm/player.h"

namespace periapsis {

// Call it once a tick for a player in a room. It acts about once in two seconds, and says whether it did.
bool churn(Player& player, TimePoint now);

// Whether a player who was turned away for this reason should simply come again.
bool is_churns_doing(std::string_view reason);

}  // namespace periapsis
