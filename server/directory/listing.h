// The order of the public list, which quick match follows too, and its pages.
#pragma once

#include <span>

#include "common/link/limits.h"
#include "server/mail/queues.h"

namespace periapsis {

bool is_more_inviting(const RoomSummary* a, const RoomSummary* b);
bool suits_quick_match(const RoomSummary& room, const std::string& game);
// `open` is in that order.
Listing page_of(std::span<const RoomSummary* const> open, const PlaceRequest& ask);

}  // namespace periapsis
