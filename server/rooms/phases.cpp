#include "server/rooms/phases.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "common/link/keys.h"
#include "common/link/match_info.h"
#include "server/rooms/seats.h"

namespace periapsis {
namespace {

// For this long, a room may start an equally costly match on an overloaded server. If bookings never expired,
// any number of rooms could collect one, a few at a time, and then all start together.
constexpr Duration booking_after_finish = 2min;
constexpr Duration booking_after_giving_up = 3s;

double cost_of_match(const Room& room) {
    return room.game->info().relative_cost(room.options);
}

void enter(Room& room, Phase phase) {
    room.phase = phase;
    room.next_phase_at.reset();
    room.outbox.changed = true;
}

void drop_match(Room& room, TimePoint booked_until) {
    room.match.reset();
    room.booked_until = booked_until;
    room.paused = false;
    for (Member& member : room.members) member.ready = false;
}

void finish_match(Room& room, TimePoint now) {
    room.results.clear();
    bool people_won = false;
    std::vector<std::string> scores;
    std::vector<Standing> standings = room.match->standings();
    std::ranges::stable_sort(standings, {},
                             [](const Standing& s) { return std::tuple(!s.won, -s.score, s.side); });
    for (const Standing& standing : standings) {
        Seat& seat = room.seats.at(standing.seat);
        const bool is_inherited = standing.is_bots && seat.member != 0;
        if (!is_inherited) ++(standing.won ? seat.tally.wins : seat.tally.losses);
        people_won = people_won || (standing.won && seat.member != 0 && !is_inherited);
        room.results.push_back({standing, is_inherited ? "A bot" : name_of(room, standing.seat)});
        scores.push_back(
            fmt::format("{:?} {}{}", room.results.back().name, standing.score, standing.won ? " (won)" : ""));
    }
    ++(people_won ? room.people_wins : room.bot_wins);
    ++room.outbox.matches_finished;
    room.outbox.log.push_back(fmt::format("match {} ended: {}", room.match_number, fmt::join(scores, ", ")));

    drop_match(room, now + booking_after_finish);
    enter(room, Phase::results);
    room.next_phase_at = now + results_period;
}

std::uint32_t track_other_than(std::optional<std::uint32_t> last) {
    if (!last) return secret_below(match_track_count);
    return (*last + 1 + secret_below(match_track_count - 1)) % match_track_count;
}

void open_match(Room& room, std::string_view verb) {
    enter(room, Phase::preroll);
    room.seed = secret_number();
    room.track = track_other_than(room.track);
    room.booked_cost = cost_of_match(room);
    // A match that is paused at once is shown at this tick, so it must differ from 0 and from the last
    // match's ticks.
    ++room.tick;
    room.preroll_ends = room.tick + preroll_ticks;
    MatchSetup setup{.seed = room.seed,
                     .options = room.options,
                     .start_tick = room.preroll_ends,
                     .matches_before = room.match_number - 1};
    std::vector<std::string> names;
    for (std::size_t seat = 0; seat < room.seats.size(); ++seat) {
        setup.seats.push_back(setup_of(room, seat));
        if (is_played(room, seat)) names.push_back(fmt::format("{:?}", name_of(room, seat)));
    }
    // Only a damaged checkpoint has too few players, and the games' rules assume that there are enough.
    if (std::ssize(names) < room.game->info().min_seats)
        throw std::runtime_error("its match has too few players");
    room.match = room.game->start(setup);
    room.outbox.log.push_back(
        fmt::format("match {} {}: {}", room.match_number, verb, fmt::join(names, ", ")));
}

bool must_wait(const Room& room) {
    return room.is_fully_booked && cost_of_match(room) > room.booked_cost;
}

void start_when_ready(Room& room, TimePoint now) {
    int present = 0;
    int ready = 0;
    for (const Member& member : room.members) {
        if (member.away_since || seats_of(room, member.id) == 0) continue;
        ++present;
        ready += member.ready ? 1 : 0;
    }
    const bool is_enough = !room.is_draining && !must_wait(room) && ready > 0 && 2 * ready >= present;
    if (is_enough != room.next_phase_at.has_value()) {
        room.next_phase_at = is_enough ? std::optional(now + stragglers_period) : std::nullopt;
        room.outbox.changed = true;
    }
    if (is_enough && (ready == present || now >= room.next_phase_at)) start_match(room);
}

}  // namespace

void start_match(Room& room) {
    require(!room.is_draining, Reason::draining, "The server is about to stop, and starts no new match.");
    require(!must_wait(room), Reason::overloaded,
            "The server is too busy to start another match. Try again in a minute.");
    for (std::size_t seat = 0; seat < room.seats.size(); ++seat)
        room.seats[seat].is_in_match = is_played(room, seat);
    ++room.match_number;
    open_match(room, "started");
}

void resume_match(Room& room, const Checkpoint& checkpoint) {
    open_match(room, "resumed");
    room.match->restore(checkpoint);
}

void return_to_lobby(Room& room, TimePoint now) {
    if (room.match) {
        room.outbox.log.push_back(fmt::format("match {} was given up", room.match_number));
        drop_match(room, now + booking_after_giving_up);
    }
    enter(room, Phase::lobby);
}

bool is_running(const Room& room) {
    if (!room.match || room.paused) return false;
    const bool has_players =
        std::ranges::any_of(room.seats, [](const Seat& seat) { return seat.member != 0; });
    return std::ranges::any_of(room.members, [&](const Member& member) {
        return !member.away_since && (!has_players || seats_of(room, member.id) != 0);
    });
}

void run_tick(Room& room, std::span<const Input> inputs_by_seat, std::vector<Event>& events, TimePoint now) {
    ++room.tick;
    if (room.phase == Phase::preroll) {
        if (room.tick == room.preroll_ends) enter(room, Phase::playing);
        return;
    }
    room.match->step(inputs_by_seat, events);
    if (room.match->is_over()) finish_match(room, now);
}

void watch_phase(Room& room, TimePoint now) {
    if (!room.match && now >= room.booked_until) room.booked_cost = 0;
    if (room.phase == Phase::results && now >= room.next_phase_at) return_to_lobby(room, now);
    if (room.phase == Phase::lobby && room.listed) start_when_ready(room, now);
}

}  // namespace periapsis
