// Saves and restores what a restarted or upgraded server needs in order to resume a room.
#pragma once

#include "server/games/catalog.h"
#include "server/rooms/room.h"

namespace periapsis {

// A pb::SavedRoom.
std::string save_room(const Room& room, TimePoint now);

// Its members are all away from `now`, and its match is at the pre-roll of the saved round. Throws a Refusal
// if this release lacks its game, a bot or an option's value, and anything else if the bytes make no sense.
Room restore_room(std::string_view bytes, const Catalog& catalog, const Limits& limits, TimePoint now);

}  // namespace periapsis
