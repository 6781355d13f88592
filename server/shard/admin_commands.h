// Carries out the operator's orders on a shard.
#pragma once

#include "server/lobby/lobby.h"

namespace periapsis {

// One for a room or a player that has gone meanwhile does nothing.
void carry_out(const AdminCommand& order, Lobby& lobby, ShardQueues& queues, TimePoint now);

}  // namespace periapsis
