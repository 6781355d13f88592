// Carries out the operator's orders on a shard.
#pragma once

#include "server/net/reception.h"

namespace periapsis {

// One for a room or a player that has gone meanwhile does nothing.
void carry_out(const Order& order, Reception& reception, Post& post, TimePoint now);

}  // namespace periapsis
