#include "server/rooms/seats.h"

#include <fmt/format.h>

#include <algorithm>

#include "server/rooms/members.h"

namespace periapsis {
namespace {

bool is_free(const Seat& seat) {
    return seat.member == 0 && seat.use != Seat::Use::off;
}

const Choice& bot_of(const Room& room, const Seat& seat) {
    const GameInfo& info = room.game->info();
    return seat.use == Seat::Use::bot ? find_bot(info, seat.bot) : info.bots.front();
}

void hand_over(Room& room, std::size_t number, MemberId member, int player) {
    Seat& seat = room.seats[number];
    seat.member = member;
    seat.player = player;
    seat.tally = {};
    seat.is_in_match = true;
    // A leaving player's seat options are reset, except for the seat's side.
    const std::vector<OptionInfo>& declared = room.game->info().seat_options;
    for (const OptionInfo& option : declared) {
        if (option.people_only) seat.options[option.key] = option.choices.front().value;
    }
    // A friend can wait for whoever paused to come back. A stranger in a public room should not have to.
    room.paused = room.paused && member != 0 && !room.listed;
    tell_match(room, 1U << number);
}

}  // namespace

void set_game(Room& room, const Game& game) {
    const GameInfo& info = game.info();
    room.game = &game;
    room.options = default_options(info.options);
    room.results.clear();
    room.people_wins = room.bot_wins = 0;

    std::vector<Seat> seats;
    for (const Seat& old : room.seats) {
        if (old.member != 0) seats.push_back({.member = old.member, .player = old.player});
    }
    // Guests lose their seats first, and each computer's own user last.
    std::ranges::stable_sort(seats, {}, &Seat::player);
    seats.resize(info.max_seats);
    for (int number = 0; number < info.max_seats; ++number) {
        seats[number].options = default_options(info.seat_options, number);
    }
    room.seats = std::move(seats);
    for (Member& member : room.members) {
        member.names.resize(std::max(1, std::popcount(seats_of(room, member.id))));
        member.ready = false;
    }
    room.outbox.changed = true;
}

void set_seat_use(Room& room, std::size_t number, Seat::Use use, std::string_view bot) {
    const GameInfo& info = room.game->info();
    Seat& seat = room.seats.at(number);
    require(seat.member == 0, Reason::not_allowed, "Someone is in that seat.");
    const std::string chosen = use == Seat::Use::bot ? find_bot(info, bot).value : "";
    if (seat.use == use && seat.bot == chosen) return;

    const auto in_use = std::ssize(room.seats) - std::ranges::count(room.seats, Seat::Use::off, &Seat::use);
    if (use == Seat::Use::off && in_use <= info.min_seats) {
        throw Refusal(Reason::not_allowed, fmt::format("This game needs at least {} seats.", info.min_seats));
    }
    seat.use = use;
    seat.bot = chosen;
    seat.tally = {};
    room.outbox.changed = true;
}

SeatSet seats_of(const Room& room, MemberId member) {
    SeatSet seats = 0;
    for (std::size_t number = 0; number < room.seats.size(); ++number) {
        if (room.seats[number].member == member) seats |= 1U << number;
    }
    return seats;
}

bool plays_alone(const Room& room, MemberId member) {
    return seats_of(room, member) != 0 && std::ranges::all_of(room.seats, [member](const Seat& seat) {
               return seat.member == 0 || seat.member == member;
           });
}

int free_seats(const Room& room) {
    return static_cast<int>(std::ranges::count_if(room.seats, is_free));
}

void take_seat(Room& room, MemberId member, int player) {
    const auto seat = std::ranges::min_element(room.seats, {}, [](const Seat& candidate) {
        return std::pair(!is_free(candidate), candidate.use == Seat::Use::bot);
    });
    assert(is_free(*seat));
    hand_over(room, seat - room.seats.begin(), member, player);
}

void vacate_seats(Room& room, MemberId member, int first_player) {
    for (std::size_t number = 0; number < room.seats.size(); ++number) {
        const Seat& seat = room.seats[number];
        if (seat.member == member && seat.player >= first_player) hand_over(room, number, 0, 0);
    }
}

bool is_played(const Room& room, std::size_t number) {
    const auto is_claimed = [](const Seat& seat) { return seat.member != 0 || seat.use == Seat::Use::bot; };
    const Seat& seat = room.seats[number];
    if (is_claimed(seat) || seat.use == Seat::Use::off) return is_claimed(seat);
    if (room.phase == Phase::preroll || room.phase == Phase::playing) return seat.is_in_match;
    const auto open_before = std::ranges::count_if(
        std::span(room.seats).first(number),
        [](const Seat& other) { return other.member == 0 && other.use == Seat::Use::open; });
    return std::ranges::count_if(room.seats, is_claimed) + open_before < room.game->info().usual_seats;
}

SeatSetup setup_of(const Room& room, std::size_t number) {
    const Seat& seat = room.seats[number];
    SeatSetup setup{.options = seat.options};
    if (!is_played(room, number)) return setup;
    setup.use = SeatSetup::Use::bot;
    setup.bot = bot_of(room, seat).value;
    if (seat.member == 0) return setup;
    setup.use = member_of(room, seat.member).away_since ? SeatSetup::Use::held : SeatSetup::Use::person;
    setup.occupant = seat.member * max_seats + seat.player;
    return setup;
}

std::string name_of(const Room& room, std::size_t number) {
    const Seat& seat = room.seats[number];
    if (seat.member != 0) return member_of(room, seat.member).names.at(seat.player);
    if (!is_played(room, number)) return "";
    const Choice& bot = bot_of(room, seat);
    for (std::size_t other = 0; other < room.seats.size(); ++other) {
        const bool is_bot = room.seats[other].member == 0 && is_played(room, other);
        if (other != number && is_bot && &bot_of(room, room.seats[other]) == &bot)
            return lettered(bot, number);
    }
    return bot.label;
}

std::string lettered(const Choice& bot, std::size_t seat) {
    return bot.label + ' ' + static_cast<char>('A' + seat);
}

void tell_match(Room& room, SeatSet seats) {
    room.outbox.changed = true;
    for (int number = 0; room.match && number < std::ssize(room.seats); ++number) {
        if ((seats >> number & 1U) != 0) room.match->change_seat(number, setup_of(room, number));
    }
}

}  // namespace periapsis
