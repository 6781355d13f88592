// One round of near-miss: its state, its turns, and its end.
#pragma once

#include "common/base/random.h"
#include "common/games/near_miss.h"
#include "server/games/game.h"

namespace periapsis::near_miss {

struct Dials : DialSet {
    // Even with the largest radius and max_balls, over a third of the field stays clear.
    DIAL(radius, 10, 2, 20, "A ball's size, px", shared);
    DIAL(speed, 170, 10, 3000, "Every ball's speed, px/s", shared);
    DIAL(window_s, 1.8, 0.1, 30, "From a drop to the next turn", shared);
    DIAL(max_balls, 24, 2, BallRow::row_limit, "The full board, which everyone wins", whole | shared);
    DIAL(turn_s, 20, 1, 600, "After this a bot drops for a player, unless all are at one computer");
    DIAL(backdate_s, 0.5, 0, 2, "A drop is launched from at most this long ago");
    DIAL(ending_s, 4, 1, 30, "How long the round's end is shown");
    DIAL(glancing_candidates, 10, 1, 200, "Drops that the glancing bot compares", whole);
    DIAL(reading_candidates, 32, 1, 200, "Drops that the reading bot compares", whole);
    DIAL(foresight_s, 60, 1, 120, "How far ahead those two bots look");
};

enum class Bot { random, glancing, reading, copycat };

struct Seat {
    SeatSetup::Use use = SeatSetup::Use::off;
    Bot bot = Bot::random;
    std::uint32_t occupant = 0;

    bool is_persons() const { return occupant != 0; }
    bool operator==(const Seat&) const = default;
};

struct Contact {
    double moment = 0;
    int earlier = 0;
    int later = 0;

    bool operator==(const Contact&) const = default;
};

struct Round {
    const Dials* dials = nullptr;
    bool is_live = true;
    int think_ticks = 0;
    double aim_error = 0;
    double copied_heading = 0;
    Random random;
    Tick tick = 0;

    std::array<Seat, seat_count> seats{};
    int first_turn = 0;
    int turn = 0;
    Stage stage = Stage::aiming;
    // Ticks since the stage began; while aiming, only those that count against the turn.
    int stage_ticks = 0;
    // Only the first person to take over a turn gets its full time, or leaving and rejoining could stall the
    // game.
    bool was_taken_over = false;
    std::optional<AimRow> aim;

    Moment now = 0;
    Moment turn_began = 0;
    // The same balls twice: as rows for the view, and as courses for the contact solver.
    std::vector<BallRow> balls;
    std::vector<Course> courses;
    // The earliest contact between any two balls, if there is one by `solved_until`.
    std::optional<Contact> contact;
    Moment solved_until = 0;
    // Events that the Match has not collected yet.
    std::vector<Event> events;

    bool has_ended() const { return stage >= Stage::contact; }
    bool is_running() const { return stage == Stage::window || (stage == Stage::aiming && is_live); }
};

// The first contact between a ball on this course and one of the first `count` balls, between the moments
// `from` and `until`.
std::optional<Contact> first_contact_of(const Round& round, const Course& course, int count, double from,
                                        double until);

void step(Round& round, std::span<const Input> inputs_by_seat);
// `ball` needs its position, heading, moment and seat. Returns the reason if the drop is refused, in which
// case the player keeps the turn.
std::optional<std::string> drop(Round& round, BallRow ball);
void change_seat(Round& round, int number, const Seat& wanted);
// 0 while there is no limit.
int turn_ticks_left(const Round& round);
// The seat that is out, or `nobody`.
int loser(const Round& round);

}  // namespace periapsis::near_miss
