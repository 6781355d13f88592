// People coming, going, dropping out and returning, and which of them owns the room.
#pragma once

#include "server/rooms/room.h"

namespace periapsis {

// For how long someone whom the owner removed cannot come back.
constexpr Duration removal_period = 10min;
// An owner who is disconnected for longer than this is replaced.
constexpr Duration owner_grace = 5s;

// Both throw a Refusal if there is no such member.
const Member& member_of(const Room& room, MemberId id);
Member& member_of(Room& room, MemberId id);
int count_members(std::span<const Room> rooms);

// Throws a Refusal, and then changes nothing. `name` is as it came from the network.
MemberId admit(Room& room, std::string_view name, const Credentials& credentials, bool watches,
               TimePoint now);
// How many people play at the member's computer; with 0 it watches. Throws a Refusal likewise.
void set_players(Room& room, MemberId id, int count);

void mark_away(Room& room, MemberId id, TimePoint now);
void mark_back(Room& room, MemberId id);
// Delays the expiry of every held seat, and the closing of an idle room.
void extend_holds(Room& room, Duration length);

void leave(Room& room, MemberId id);
enum class Remover { owner, server_operator, ban };
void remove_member(Room& room, MemberId id, TimePoint now, Remover remover = Remover::owner);
// Sends every member away. The shard then removes the empty room.
void close_room(Room& room, const Refusal& farewell);

// Ends the holds that have run out, replaces an absent owner, and closes a room that is idle.
void watch_members(Room& room, TimePoint now);

}  // namespace periapsis
