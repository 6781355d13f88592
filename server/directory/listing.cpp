#include "server/directory/listing.h"

#include <algorithm>
#include <tuple>

namespace periapsis {

bool is_more_inviting(const RoomSummary* a, const RoomSummary* b) {
    const auto rank = [](const RoomSummary& room) {
        return std::tuple(room.free_seats == 0, -room.humans, room.phase == Phase::playing,
                          std::string_view(room.code));
    };
    return rank(*a) < rank(*b);
}

bool suits_quick_match(const RoomSummary& room, const std::string& game) {
    return room.is_open && room.free_seats > 0 && room.humans > 0 && room.game == game;
}

RoomSummary expected_room(const PlaceRequest& request, std::string code) {
    const auto* quick = request.as<QuickMatch>();
    const CreateRoom& room = quick != nullptr ? quick->room : std::get<CreateRoom>(request.goal);
    return {.code = std::move(code),
            .game = room.game,
            .humans = 1,
            .free_seats = room.seats - 1,
            .is_open = quick != nullptr};
}

Listing page_of(std::span<const RoomSummary* const> open, int page, Ticket ticket) {
    const auto count = static_cast<int>(open.size());
    Listing listing{.ticket = ticket, .pages = std::max(1, (count + rooms_per_page - 1) / rooms_per_page)};
    listing.page = std::clamp(page, 0, listing.pages - 1);
    const int first = listing.page * rooms_per_page;
    for (int at = first; at < std::min(count, first + rooms_per_page); ++at)
        listing.rooms.push_back(*open[at]);
    return listing;
}

}  // namespace periapsis
