// Carries out the operator's commands in a room.
#pragma once

#include "server/mail/queues.h"
#include "server/rooms/room.h"

namespace periapsis {

// A command for a player who has since left does nothing.
void carry_out(const AdminCommand& command, Room& room, Mailbox<ToDirectory>& directory, TimePoint now);

}  // namespace periapsis
