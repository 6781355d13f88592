#include "server/games/near_miss/round.h"

#include "server/games/near_miss/contact.h"
#include "server/games/near_miss/game.h"

namespace periapsis::near_miss {
namespace {

// A live field can run for ever, so contacts are solved this far ahead at a time.
constexpr Moment solved_span = moments_per_tick * ticks_per_second * 60;

Moment to_moments(double seconds) {
    return to_ticks(seconds) * moments_per_tick;
}

void enter(Round& round, Stage stage) {
    round.stage = stage;
    round.stage_ticks = 0;
    round.aim.reset();
}

void emit_event(Round& round, EventKind kind, Vec2 where, int subject) {
    round.events.push_back({round.tick, static_cast<Cell>(kind), static_cast<Cell>(where.x * cells_per_px),
                            static_cast<Cell>(where.y * cells_per_px), subject, nobody});
}

void solve(Round& round, int ball, Moment from) {
    const double until = round.contact ? round.contact->moment : static_cast<double>(round.solved_until);
    const auto found = first_contact_of(round, round.courses[ball], ball, static_cast<double>(from), until);
    if (found && (!round.contact || found->moment < until)) round.contact = found;
}

void solve_ahead(Round& round) {
    if (round.contact || round.now < round.solved_until) return;
    const Moment from = round.solved_until;
    round.solved_until += solved_span;
    for (int ball = 1; ball < std::ssize(round.balls); ++ball) solve(round, ball, from);
}

void launch(Round& round, BallRow ball) {
    ball.id = static_cast<Cell>(round.balls.size());
    ball.seat = round.turn;
    round.balls.push_back(ball);
    round.courses.emplace_back(ball, round.dials->speed);
    solve(round, ball.id, ball.since);
    emit_event(round, EventKind::dropped, round.courses.back().origin, round.turn);
    enter(round, Stage::window);
}

bool has_limit(const Round& round) {
    const Seat& seat = round.seats[round.turn];
    return seat.use == SeatSetup::Use::held || std::ranges::any_of(round.seats, [&seat](const Seat& other) {
               return other.is_persons() && computer_of(other.occupant) != computer_of(seat.occupant);
           });
}

void pass_turn(Round& round) {
    do {
        round.turn = (round.turn + 1) % seat_count;
    } while (round.seats[round.turn].use == SeatSetup::Use::off);
    round.turn_began = round.now;
    round.was_taken_over = false;
    enter(round, Stage::aiming);
}

void show_aim(Round& round, const Input& input) {
    round.aim.reset();
    if (input.aim == Aim::none) return;
    const glm::ivec2 place = glm::round(glm::clamp(input.point, Vec2(0), field_size));
    const bool has_line = (input.held & line_button) != 0;
    // The row's id changes when the line appears, so that clients do not interpolate its heading from 0.
    round.aim = {has_line ? 1 : 0, place.x, place.y, has_line ? to_steps(input.aim_angle, preview_steps) : 0,
                 has_line ? 1 : 0};
}

void take_turn(Round& round, const Input& input) {
    const Seat& seat = round.seats[round.turn];
    if (!seat.is_persons()) {
        if (round.stage_ticks >= round.think_ticks) launch(round, choose_drop(round, seat.bot));
    } else if (!has_limit(round)) {
        round.stage_ticks = 0;
        show_aim(round, input);
    } else if (turn_ticks_left(round) > 0) {
        show_aim(round, input);
    } else {
        launch(round, choose_drop(round, Bot::random));
    }
}

}  // namespace

std::optional<Contact> first_contact_of(const Round& round, const Course& course, int count, double from,
                                        double until) {
    std::optional<Contact> first;
    const Vec2 place = course.at(from);
    for (int ball = 0; ball < count; ++ball) {
        const Course& other = round.courses[ball];
        const auto wait =
            first_contact(other.at(from) - place, other.velocity - course.velocity, 2 * round.dials->radius,
                          field_size, (first ? first->moment : until) - from);
        if (wait) first = {from + *wait, ball, count};
    }
    return first;
}

void step(Round& round, std::span<const Input> inputs_by_seat) {
    assert(inputs_by_seat.size() == seat_count);
    const Dials& dials = *round.dials;
    ++round.tick;
    ++round.stage_ticks;
    // A drop between two ticks belongs to this one, which is the first to show it.
    for (Event& event : round.events) event.tick = std::max(event.tick, round.tick);
    if (round.has_ended()) {
        if (round.stage_ticks >= to_ticks(dials.ending_s)) round.stage = Stage::over;
        return;
    }

    if (round.is_running()) round.now += moments_per_tick;
    solve_ahead(round);
    const bool is_last = static_cast<double>(round.balls.size()) >= dials.max_balls;
    const Moment window_ends =
        round.stage == Stage::window ? round.balls.back().since + to_moments(dials.window_s) : 0;
    const Moment counts_until = is_last ? std::min(round.now, window_ends) : round.now;
    if (round.contact && round.contact->moment <= static_cast<double>(counts_until)) {
        const Contact contact = *round.contact;
        const Vec2 place = round.courses[contact.later].at(contact.moment);
        enter(round, Stage::contact);
        return emit_event(
            round, EventKind::contact,
            wrapped(place + gap_between(place, round.courses[contact.earlier].at(contact.moment)) / 2.0),
            loser(round));
    }
    if (round.stage == Stage::window && round.now >= window_ends) {
        if (is_last) {
            round.now = window_ends;
            round.contact.reset();
            enter(round, Stage::filled);
            return emit_event(round, EventKind::filled, {}, nobody);
        }
        pass_turn(round);
    }
    if (round.stage == Stage::aiming) take_turn(round, inputs_by_seat[round.turn]);
}

std::optional<std::string> drop(Round& round, BallRow ball) {
    if (round.has_ended()) return "The round ended before your ball dropped.";
    if (round.stage != Stage::aiming || ball.seat != round.turn || !round.seats[round.turn].is_persons())
        return "It is not your turn.";
    const Vec2 spot = Vec2(ball.x, ball.y) / cells_per_px;
    if (spot != wrapped(spot)) return "That spot is off the field.";
    if (ball.heading < 0 || ball.heading >= heading_steps) return "Drag to give the ball a direction.";
    if (ball.since > round.now) return "That drop is dated in the future.";

    ball.since = static_cast<Cell>(
        std::max({Moment{ball.since}, round.now - to_moments(round.dials->backdate_s), round.turn_began}));
    if (!is_clear(round.courses, spot, ball.since, round.dials->radius))
        return "Another ball is on that spot.";
    launch(round, ball);
    return std::nullopt;
}

void change_seat(Round& round, int number, const Seat& wanted) {
    Seat& seat = round.seats[number];
    // A bot finishes the round if the seat has dropped balls or the round has ended, so that a newcomer
    // cannot lose by someone else's play.
    const bool is_newcomer =
        wanted.occupant != seat.occupant &&
        (round.has_ended() || std::ranges::count(round.balls, number, &BallRow::seat) > 0);
    if (wanted.use == SeatSetup::Use::off) return;
    if (number == round.turn && round.stage == Stage::aiming && wanted.occupant != seat.occupant) {
        round.aim.reset();
        if (!std::exchange(round.was_taken_over, true)) round.stage_ticks = 0;
    }
    seat = is_newcomer ? Seat{SeatSetup::Use::bot, wanted.bot} : wanted;
}

int turn_ticks_left(const Round& round) {
    const bool is_timed =
        round.stage == Stage::aiming && round.seats[round.turn].is_persons() && has_limit(round);
    return is_timed ? to_ticks(round.dials->turn_s) - round.stage_ticks : 0;
}

int loser(const Round& round) {
    return round.has_ended() && round.contact ? round.balls[round.contact->later].seat : nobody;
}

}  // namespace periapsis::near_miss
