// The order of the public list, which quick match follows too, and its pages.
#pragma once

#include <span>

#include "common/link/limits.h"
#include "server/mail/queues.h"

namespace periapsis {

bool is_more_inviting(const RoomSummary* a, const RoomSummary* b);
bool suits_quick_match(const RoomSummary& room, const std::string& game);
// For a CreateRoom or a QuickMatch: the room as it will be once its creator is in it.
RoomSummary expected_room(const PlaceRequest& request, std::string code = "");

// `open` is in the list's order.
Listing page_of(std::span<const RoomSummary* const> open, int page, Ticket ticket);

}  // namespace periapsis
