#include "server/games/near_miss/game.h"

#include "server/games/state_hash.h"

namespace periapsis::near_miss {

std::uint64_t hash_of(const Round& round) {
    StateHash hash;
    hash.add(round.is_live, round.think_ticks, round.aim_error, round.copied_heading, round.random,
             round.tick, round.first_turn, round.turn, round.stage, round.stage_ticks, round.was_taken_over,
             round.now, round.turn_began, round.solved_until);
    for (int number = 0; number < seat_count; ++number) {
        const Seat& seat = round.seats[number];
        if (seat.use != SeatSetup::Use::off) hash.add(number, seat.use, seat.bot, seat.is_persons());
    }
    hash.add(round.balls.size());
    for (const BallRow& ball : round.balls) hash.add(ball.x, ball.y, ball.heading, ball.since, ball.seat);
    for (const Course& course : round.courses) hash.add(course.origin, course.velocity, course.since);
    hash.add(round.aim.has_value(), round.contact.has_value());
    if (round.aim) hash.add(round.aim->x, round.aim->y, round.aim->heading, round.aim->has_line);
    if (round.contact) hash.add(round.contact->moment, round.contact->earlier, round.contact->later);
    return hash.value();
}

}  // namespace periapsis::near_miss
