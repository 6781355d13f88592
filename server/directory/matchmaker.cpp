#include "server/directory/matchmaker.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/base/text.h"

namespace periapsis {

Refusal no_such_room(const std::string& code) {
    return {Reason::wrong_code,
            fmt::format("There is no room {} on this server. Check the code.", clean_text(code, 8))};
}

ToShard Matchmaker::answer(const PlaceRequest& request, TimePoint now) {
    return std::visit(
        Overloaded{[&](const CreateRoom& room) { return create(request, room.is_private, now); },
                   [&](const QuickMatch& quick) { return quick_match(request, quick, now); },
                   [&](const JoinRoom& room) { return join(request, room.code); },
                   [&](const ResumeSeat& seat) { return find_seat(request, seat); },
                   [&](const ConfirmPassword& seat) {
                       return ToShard(Placed{request.ticket, seat.code});
                   },
                   [&](const ListRooms& list) {
                       return ToShard(page_of(registry_.open_rooms(), list.page, request.ticket));
                   },
                   [&](const AddSeats& seats) {
                       require_space_for(seats.count);
                       return reserve({request.ticket, "", seats.count});
                   }},
        request.goal);
}

void Matchmaker::require_space_for(int people) const {
    require(registry_.people() + people <= limits_.max_players, Reason::server_full,
            "The server is full. Try again in a while.");
}

ToShard Matchmaker::reserve(Placed placed) {
    registry_.reserve_people(placed.people);
    return placed;
}

Redirect Matchmaker::redirect(const PlaceRequest& request, std::size_t shard) const {
    const auto port = [this](std::size_t of) {
        return fleet_slot_ && !fleet_slot_->ports.empty() ? fleet_slot_->ports.at(of) : static_cast<int>(of);
    };
    return {request.ticket, port(shard) - port(request.ticket.shard)};
}

ToShard Matchmaker::join(const PlaceRequest& request, const std::string& code) {
    require_space_for(1);
    if (!registry_.rooms().contains(code)) throw no_such_room(code);
    const std::size_t shard = registry_.at(code).shard;
    return shard == request.ticket.shard ? reserve({request.ticket, code, 1}) : redirect(request, shard);
}

ToShard Matchmaker::quick_match(const PlaceRequest& request, const QuickMatch& quick, TimePoint now) {
    constexpr std::size_t max_tries = 3;
    const RoomSummary* best = nullptr;
    for (const auto& [code, entry] : registry_.rooms()) {
        const bool suits = suits_quick_match(entry.summary, quick.room.game) &&
                           std::ranges::count(quick.avoid, code) == 0 &&
                           (!request.was_redirected || entry.shard == request.ticket.shard);
        if (suits && (best == nullptr || is_more_inviting(&entry.summary, best))) best = &entry.summary;
    }
    if (best == nullptr || quick.avoid.size() >= max_tries) return create(request, false, now);
    ToShard reply = join(request, best->code);
    // The seat counts as taken until the room next reports, so that it is not given out twice.
    if (std::holds_alternative<Placed>(reply)) --registry_.at(best->code).summary.free_seats;
    return reply;
}

ToShard Matchmaker::create(const PlaceRequest& request, bool is_private, TimePoint now) {
    require_space_for(1);
    require(!is_draining_, Reason::draining,
            "The server is about to stop, and opens no new room. Try again soon.");
    if (!fleet_slot_)
        throw Refusal(Reason::unavailable, "The server is still starting. Try again in a moment.");
    const FleetSlot& slot = *fleet_slot_;
    require(std::ssize(registry_.rooms()) < std::min(limits_.max_rooms, slot.max_rooms), Reason::server_full,
            "The server has as many rooms as it can hold. Join one, or try again in a while.");
    const auto is_theirs = [&request](const auto& room) { return room.second.creator == request.ip; };
    require(is_loopback(request.ip) ||
                std::ranges::count_if(registry_.rooms(), is_theirs) < limits_.max_rooms_per_address,
            Reason::too_many_rooms,
            "Too many rooms are open from your address. Join one of them, or close one.");
    const std::size_t shard = placement_.choose(request, registry_, now);
    if (shard != request.ticket.shard) return redirect(request, shard);

    // A fleet's prefix leaves room for four characters only.
    const bool is_long = is_private && slot.code_prefix.empty();
    const std::string code =
        registry_.codes().take(now, slot.code_prefix, is_long ? private_code_length : code_length);
    registry_.update(expected_room(request, code), shard).creator = request.ip;
    return reserve({request.ticket, code, 1, true});
}

// Only a member's token is told where the room is, so this cannot be used to try codes or to bypass the
// password.
ToShard Matchmaker::find_seat(const PlaceRequest& request, const ResumeSeat& seat) const {
    const auto room = registry_.rooms().find(seat.code);
    if (room == registry_.rooms().end() || room->second.shard == request.ticket.shard ||
        std::ranges::count(room->second.summary.members, seat.token_hash, &Person::token_hash) == 0)
        return Denial{request.ticket, farewells_.farewell_for(seat.token_hash)};
    return redirect(request, room->second.shard);
}

}  // namespace periapsis
