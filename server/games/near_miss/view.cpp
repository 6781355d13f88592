#include "server/games/near_miss/game.h"

namespace periapsis::near_miss {

void write_view(const Round& round, View& view) {
    const bool has_touched = loser(round) != nobody;
    const Contact contact = has_touched ? round.contact.value_or(Contact())
                                        : Contact{static_cast<double>(round.now), nobody, nobody};
    RoundRow row{.seconds_left = whole_seconds(turn_ticks_left(round)),
                 .stage = round.stage,
                 .turn = round.turn,
                 .moment = static_cast<Cell>(std::llround(contact.moment)),
                 .is_live = round.is_live ? 1 : 0,
                 .earlier = contact.earlier,
                 .later = contact.later};
    if (round.is_running()) {
        // Sends the tick at which the clock read 0, which stays constant, so a running clock adds nothing to
        // a delta.
        row.runs = 1;
        row.moment = 0;
        row.at_tick = static_cast<Cell>(round.tick - round.now / moments_per_tick);
    }
    view.add(row);
    if (round.aim) view.add(*round.aim);
    for (const BallRow& ball : round.balls) view.add(ball);
    for (int seat = 0; seat < seat_count; ++seat) {
        if (round.seats[seat].use != SeatSetup::Use::off)
            view.add(SeatRow{seat, round.seats[seat].is_persons() ? 0 : 1});
    }
}

}  // namespace periapsis::near_miss
