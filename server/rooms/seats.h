// Who or what is in each seat, and the game and options that the seats are for.
#pragma once

#include "server/rooms/room.h"

namespace periapsis {

// Resets the options, the tally and the empty seats. People keep their order; those for whom there is no seat
// watch.
void set_game(Room& room, const Game& game);
void set_seat_use(Room& room, std::size_t number, Seat::Use use, std::string_view bot);

SeatSet seats_of(const Room& room, MemberId member);
// Whether the member has a seat, and no other member does.
bool plays_alone(const Room& room, MemberId member);
int free_seats(const Room& room);

// The caller must check free_seats() first. Open seats are taken before bots' seats.
void take_seat(Room& room, MemberId member, int player);
// Frees the member's seats from the index `first_player` on.
void vacate_seats(Room& room, MemberId member, int first_player = 0);

// Whether a person or a bot plays the seat. An open seat is played only if the game needs more players.
bool is_played(const Room& room, std::size_t number);
SeatSetup setup_of(const Room& room, std::size_t number);
std::string name_of(const Room& room, std::size_t number);
// A bot's name with its seat's letter, for a room that has several bots of its kind.
std::string lettered(const Choice& bot, std::size_t seat);
// Brings a running match up to date with these seats.
void tell_match(Room& room, SeatSet seats);

}  // namespace periapsis
