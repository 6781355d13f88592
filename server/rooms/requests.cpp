#include "server/rooms/requests.h"

#include <algorithm>
#include <functional>

#include "common/base/lookup.h"
#include "proto/lobby.pb.h"
#include "server/rooms/members.h"
#include "server/rooms/phases.h"
#include "server/rooms/seats.h"

namespace periapsis {
namespace {

template <typename Value>
void update(Room& room, Value& value, const Value& wanted) {
    if (value == wanted) return;
    value = wanted;
    room.outbox.changed = true;
}

Options with_setting(const std::vector<OptionInfo>& declared, Options options, const pb::Setting& setting) {
    set_option(declared, options, setting.key(), setting.value());
    return options;
}

void require_lobby(const Room& room) {
    require(room.phase == Phase::lobby, Reason::not_allowed, "That can only be changed in the lobby.");
}

void require_seat(const Room& room, std::uint32_t seat) {
    require(seat < room.seats.size(), Reason::bad_request, "There is no such seat.");
}

void set_room_option(Room& room, const pb::Setting& setting) {
    const std::vector<OptionInfo>& declared = room.game->info().options;
    const Options wanted = with_setting(declared, room.options, setting);
    const OptionInfo& option = look_up(declared, std::mem_fn(&OptionInfo::key), "option", setting.key());
    const std::string& value = room.options.at(option.key);
    if (!option.changes_in_match && !only_switches_advisor(option, value, wanted.at(option.key)))
        require_lobby(room);
    if (wanted.at(option.key) != value && !is_advised(room.game->info(), room.options))
        require_available(room, wanted);
    update(room, room.options, wanted);
    if (room.match) room.match->change_options(wanted);
}

void set_seat(Room& room, const pb::SetSeat& request) {
    require_lobby(room);
    require_seat(room, request.seat());
    require(pb::SeatUse_IsValid(request.use()), Reason::bad_request, "A seat is open, off or a bot's.");
    set_seat_use(room, request.seat(), static_cast<Seat::Use>(request.use()), request.bot());
}

void set_seat_option(Room& room, MemberId sender, const pb::SetSeatOption& request) {
    require_seat(room, request.seat());
    Seat& seat = room.seats[request.seat()];
    const std::vector<OptionInfo>& declared = room.game->info().seat_options;
    const Options wanted = with_setting(declared, seat.options, request.setting());
    for (const OptionInfo& option : declared) {
        if (wanted.at(option.key) == seat.options.at(option.key)) continue;
        require(seat.member == sender || (sender == room.owner && !option.people_only), Reason::not_allowed,
                "That is not your choice to make.");
        if (!option.people_only) require_lobby(room);
        seat.options = wanted;
        tell_match(room, 1U << request.seat());
    }
}

void set_paused(Room& room, MemberId sender, bool paused) {
    if (room.paused == paused) return;
    require(room.match && (paused ? plays_alone(room, sender) : seats_of(room, sender) != 0),
            Reason::not_allowed, "Only a match at one computer can be paused.");
    update(room, room.paused, paused);
}

void set_ready(Room& room, MemberId sender, bool ready) {
    require(seats_of(room, sender) != 0, Reason::not_allowed, "Take a seat first.");
    // This request may have been sent just before the match started, and is then ignored.
    if (!room.match) update(room, member_of(room, sender).ready, ready);
}

void say(Room& room, Member& member, const pb::Say& request, TimePoint now) {
    require(request.phrase() < phrases.size(), Reason::bad_request, "There is no such phrase.");
    if (request.number() <= member.last_said) return;
    require(member.talk.spend(talk_rate, now), Reason::too_fast, "Wait a moment before you say more.");
    member.last_said = request.number();
    room.outbox.news.push_back({News::Kind::said, member.id, member.names.front(), request.phrase()});
}

void apply_owners_request(Room& room, const pb::Request& request, const Catalog& catalog, TimePoint now) {
    switch (request.kind_case()) {
        case pb::Request::kSetGame:
            require_lobby(room);
            if (const Game& game = find_game(catalog, request.set_game()); &game != room.game)
                set_game(room, game);
            return;
        case pb::Request::kSetOption: return set_room_option(room, request.set_option());
        case pb::Request::kSetSeat: return set_seat(room, request.set_seat());
        case pb::Request::kStart:
            if (!room.match) start_match(room);
            return;
        case pb::Request::kToLobby:
            require(!room.match || plays_alone(room, room.owner), Reason::not_allowed,
                    "The match is not over.");
            // Rate-limited, since each new start makes a map, a checkpoint and log lines.
            require(!room.match || room.surrenders.spend({max_surrenders_per_minute, 1min}, now),
                    Reason::too_fast, "Too many matches have been given up. Wait a few seconds.");
            if (room.phase != Phase::lobby) return_to_lobby(room, now);
            return;
        case pb::Request::kSetLocked: return update(room, room.locked, request.set_locked());
        case pb::Request::kRemoveMember:
            require(request.remove_member() != room.owner, Reason::not_allowed,
                    "To go yourself, leave the room.");
            if (std::ranges::count(room.members, request.remove_member(), &Member::id) == 0) return;
            return remove_member(room, request.remove_member(), now);
        default: throw Refusal(Reason::bad_request, "The server does not know that request.");
    }
}

}  // namespace

void require_available(const Room& room, const Options& options) {
    require(room.limits->has_advisor || !is_advised(room.game->info(), options), Reason::not_allowed,
            "This server has no advisor. Its operator would have to give it a key.");
}

void apply_request(Room& room, MemberId sender, const pb::Request& request, const Catalog& catalog,
                   TimePoint now) {
    switch (request.kind_case()) {
        case pb::Request::kLeave: leave(room, sender); break;
        case pb::Request::kSetPlayers:
            require(request.set_players() <= max_seats, Reason::room_full, "There is no free seat.");
            set_players(room, sender, static_cast<int>(request.set_players()));
            break;
        case pb::Request::kSetSeatOption: set_seat_option(room, sender, request.set_seat_option()); break;
        case pb::Request::kSetReady: set_ready(room, sender, request.set_ready()); break;
        case pb::Request::kSetPaused: set_paused(room, sender, request.set_paused()); break;
        case pb::Request::kSay: say(room, member_of(room, sender), request.say(), now); break;
        default:
            require(sender == room.owner, Reason::not_allowed, "Only the room's owner can do that.");
            apply_owners_request(room, request, catalog, now);
    }
    room.last_activity = now;
}

}  // namespace periapsis
