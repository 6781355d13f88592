// One round of near-miss: its state, its turns, and its end.
#pragma once

#include "common/base/random.h"
#include "common/games/near_miss.h"
#include "server/games/game.h"

namespace periapsis::near_miss {

struct Dials {
    double radius = 10;
    double speed = 170;
    double window_s = 1.8;
    double max_balls = 24;
    double turn_s = 20;
    double backdate_s = 0.5;
    double ending_s = 4;
    double glancing_candidates = 10;
    double reading_candidates = 32;
    double foresight_s = 60;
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
    // Since the stage began; while aiming, only those that count against the turn.
    int stage_ticks = 0;
    // Only the first to take over a turn gets its full time, or standing up and sitting down would stall it.
    bool was_taken_over = false;
    std::optional<AimRow> aim;

    Moment now = 0;
    Moment turn_began = 0;
    // The two say the same, as the wire and as the solver want it.
    std::vector<BallRow> balls;
    std::vector<Course> courses;
    // The first of all, if there is one by `solved_until`.
    std::optional<Contact> contact;
    Moment solved_until = 0;
    // Since the match last collected them.
    std::vector<Event> events;

    bool has_ended() const { return stage >= Stage::contact; }
    bool is_running() const { return stage == Stage::window || (stage == Stage::aiming && is_live); }
};

// When a ball on this course would first touch one of the first `count`, from one moment to another.
std::optional<Contact> first_contact_of(const Round& round, const Course& course, int count, double from,
                                        double until);

void step(Round& round, std::span<const Input> inputs_by_seat);
// `ball` needs its place, heading, moment and seat. Gives the reason if it is refused, which keeps the turn.
std::optional<std::string> drop(Round& round, BallRow ball);
void change_seat(Round& round, int number, const Seat& wanted);
// 0 while there is no limit.
int turn_ticks_left(const Round& round);
// The seat that is out, or `nobody`.
int loser(const Round& round);

}  // namespace periapsis::near_miss
