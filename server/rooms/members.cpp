#include "server/rooms/members.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/base/text.h"
#include "server/rooms/seats.h"

namespace periapsis {
namespace {

constexpr std::size_t max_removals = 64;

// Numbers a name that looks like another person's in the room, or like a bot's.
std::string distinct_name(const Room& room, std::string_view typed) {
    const int limit = room.limits->max_name_characters;
    std::string wanted = clean_name(typed, limit);
    if (wanted.empty()) wanted = "Pilot";

    std::vector<std::string> taken;
    for (const Choice& bot : room.game->info().bots) {
        taken.push_back(confusable_skeleton(bot.label));
        for (std::size_t seat = 0; seat < room.seats.size(); ++seat)
            taken.push_back(confusable_skeleton(lettered(bot, seat)));
    }
    for (const Member& member : room.members) {
        for (const std::string& name : member.names) taken.push_back(confusable_skeleton(name));
    }
    std::string name = wanted;
    for (int number = 2; std::ranges::count(taken, confusable_skeleton(name)) > 0; ++number) {
        const std::string suffix = fmt::format(" {}", number);
        name = clean_name(wanted, limit - static_cast<int>(suffix.size())) + suffix;
    }
    return name;
}

void require_spectator_place(const Room& room) {
    const auto spectators = std::ranges::count_if(
        room.members, [&room](const Member& member) { return seats_of(room, member.id) == 0; });
    require(spectators < room.limits->max_spectators, Reason::not_allowed,
            "This room has as many spectators as it can take.");
}

void tell(Room& room, News::Kind kind, const Member& member, std::string_view verb) {
    room.outbox.news.push_back({kind, member.id, member.names.front()});
    room.outbox.log.push_back(fmt::format("{:?} {}", member.names.front(), verb));
    room.outbox.changed = true;
}

// Chooses the next owner: connected members first, then those with a seat, then the earliest to join.
void pass_ownership(Room& room) {
    if (room.members.empty()) return;
    const Member& heir = *std::ranges::min_element(room.members, {}, [&room](const Member& member) {
        return std::pair(member.away_since.has_value(), seats_of(room, member.id) == 0);
    });
    room.owner = heir.id;
    tell(room, News::Kind::new_owner, heir, "owns the room now");
}

void depart(Room& room, MemberId id, const Refusal& farewell, News::Kind kind, std::string_view verb) {
    vacate_seats(room, id);
    const Member& member = member_of(room, id);
    tell(room, kind, member, verb);
    room.outbox.departures.push_back({id, member.credentials.token_hash, farewell});
    std::erase_if(room.members, [id](const Member& other) { return other.id == id; });
    if (room.owner == id) pass_ownership(room);
}

}  // namespace

const Member& member_of(const Room& room, MemberId id) {
    const auto found = std::ranges::find(room.members, id, &Member::id);
    require(found != room.members.end(), Reason::bad_request, "That player is not in the room.");
    return *found;
}

Member& member_of(Room& room, MemberId id) {
    return const_cast<Member&>(member_of(std::as_const(room), id));
}

int count_members(std::span<const Room> rooms) {
    std::size_t count = 0;
    for (const Room& room : rooms) count += room.members.size();
    return static_cast<int>(count);
}

MemberId admit(Room& room, std::string_view name, const Credentials& credentials, bool watches,
               TimePoint now) {
    for (const Removal& removal : room.removals) {
        const bool applies =
            (!removal.device.empty() && removal.device == credentials.device) || removal.ip == credentials.ip;
        require(!applies || now >= removal.until, Reason::removed,
                "You were removed from this room. Try again later.");
    }
    require(!room.locked, Reason::room_locked, "The owner has locked this room.");
    if (watches) require_spectator_place(room);
    require(watches || free_seats(room) > 0, Reason::room_full, "That room is full.");

    const MemberId id = ++room.last_member_id;
    room.members.push_back({.id = id, .names = {distinct_name(room, name)}, .credentials = credentials});
    if (!watches) take_seat(room, id, 0);
    if (room.members.size() == 1) room.owner = id;
    room.last_activity = now;
    tell(room, News::Kind::joined, room.members.back(), watches ? "joined to watch" : "joined");
    return id;
}

void set_players(Room& room, MemberId id, int count) {
    Member& member = member_of(room, id);
    const int seated = std::popcount(seats_of(room, id));
    if (count == seated) return;
    require(count - seated <= free_seats(room), Reason::room_full, "There is no free seat.");
    if (count == 0) require_spectator_place(room);

    vacate_seats(room, id, count);
    member.names.resize(std::max(1, std::min(count, seated)));
    for (int player = seated; player < count; ++player) {
        if (player > 0) member.names.push_back(distinct_name(room, member.names.front()));
        take_seat(room, id, player);
    }
    member.ready = member.ready && count > 0;
    room.outbox.log.push_back(fmt::format("{:?} now has {}", member.names.front(), counted(count, "seat")));
}

void mark_away(Room& room, MemberId id, TimePoint now) {
    Member& member = member_of(room, id);
    if (member.away_since) return;
    member.away_since = now;
    tell_match(room, seats_of(room, id));
}

void mark_back(Room& room, MemberId id) {
    Member& member = member_of(room, id);
    if (!member.away_since) return;
    member.away_since.reset();
    tell_match(room, seats_of(room, id));
}

void extend_holds(Room& room, Duration length) {
    room.last_activity += length;
    for (Member& member : room.members) {
        if (member.away_since) *member.away_since += length;
    }
}

void leave(Room& room, MemberId id) {
    depart(room, id, {Reason::left, "You left the room."}, News::Kind::left, "left");
}

void remove_member(Room& room, MemberId id, TimePoint now, Remover remover) {
    if (remover == Remover::ban)
        return depart(room, id, {Reason::banned, "You are banned from this server."}, News::Kind::removed,
                      "was banned");
    const Credentials& credentials = member_of(room, id).credentials;
    Removal removal{.device = credentials.device, .until = now + removal_period};
    // An address that another member shares is a household's or a proxy's, so it is not blocked.
    const auto sharers = std::ranges::count(room.members, credentials.ip,
                                            [](const Member& member) { return member.credentials.ip; });
    if (sharers == 1 && !is_loopback(credentials.ip)) removal.ip = credentials.ip;
    if (room.removals.size() == max_removals) room.removals.erase(room.removals.begin());
    room.removals.push_back(removal);
    const std::string who = remover == Remover::owner ? "owner" : "server's operator";
    depart(room, id, {Reason::removed, "The " + who + " removed you from the room."}, News::Kind::removed,
           "was removed by the " + who);
}

void close_room(Room& room, const Refusal& farewell) {
    for (const Member& member : room.members) {
        room.outbox.departures.push_back({member.id, member.credentials.token_hash, farewell});
    }
    room.members.clear();
    room.seats.clear();
    room.match.reset();
    room.outbox.changed = true;
}

void watch_members(Room& room, TimePoint now) {
    const auto away_for = [now](const Member& member) { return now - member.away_since.value_or(now); };
    for (std::size_t index = room.members.size(); index-- > 0;) {
        if (away_for(room.members[index]) < std::chrono::seconds(room.limits->seat_hold_s)) continue;
        depart(room, room.members[index].id,
               {Reason::seat_gone, "You were away too long, and lost your seat."}, News::Kind::lost,
               "left: lost the connection");
    }
    if (room.members.empty()) return;

    const bool has_heir =
        std::ranges::any_of(room.members, [](const Member& member) { return !member.away_since; });
    if (has_heir && away_for(member_of(room, room.owner)) >= owner_grace) pass_ownership(room);

    const std::chrono::seconds idle_limit(room.limits->idle_room_s);
    if (idle_limit > 0s && now - room.last_activity >= idle_limit) {
        room.outbox.log.emplace_back("is idle");
        close_room(room, {Reason::room_closed,
                          "The room closed, because no one had done anything for a long time."});
    }
}

}  // namespace periapsis
