// Carries out a member's request, if their role and the room's phase allow it.
#pragma once

#include <array>
#include <string_view>

#include "server/games/catalog.h"
#include "server/rooms/room.h"

namespace periapsis {

namespace pb {
class Request;
}

// All that players can say to each other.
constexpr auto phrases = std::to_array<std::string_view>(
    {"Hello!", "Ready when you are", "One moment", "Nice one!", "Oops", "Good game", "Again?", "Bye!"});
constexpr Rate talk_rate{3, 6s};

// Throws a Refusal, and then changes nothing. A repeat changes nothing either.
void apply_request(Room& room, MemberId sender, const pb::Request& request, const Catalog& catalog,
                   TimePoint now);

// Throws a Refusal if the options need an advisor that the server lacks.
void require_available(const Room& room, const Options& options);

}  // namespace periapsis
