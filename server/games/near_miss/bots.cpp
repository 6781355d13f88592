#include "server/games/near_miss/game.h"

namespace periapsis::near_miss {
namespace {

// The dials' ranges leave most of the field clear, so this soon finds a spot.
BallRow any_legal_spot(Round& round) {
    const glm::ivec2 cells = field_size * cells_per_px;
    while (true) {
        const BallRow ball{.x = round.random.below(cells.x),
                           .y = round.random.below(cells.y),
                           .since = static_cast<Cell>(round.now)};
        if (is_clear(round.courses, Vec2(ball.x, ball.y) / cells_per_px, ball.since, round.dials->radius))
            return ball;
    }
}

}  // namespace

BallRow choose_drop(Round& round, Bot bot) {
    const Dials& dials = *round.dials;
    if (bot == Bot::copycat) {
        BallRow ball = any_legal_spot(round);
        ball.heading =
            to_steps(round.copied_heading + round.aim_error * round.random.between(-1, 1), heading_steps);
        return ball;
    }
    const double candidates = bot == Bot::reading    ? dials.reading_candidates
                              : bot == Bot::glancing ? dials.glancing_candidates
                                                     : 1;
    const auto now = static_cast<double>(round.now);
    const double horizon = now + dials.foresight_s * moments_per_s;
    BallRow best;
    double latest = -1;
    for (int drawn = 0; drawn < candidates && latest < horizon; ++drawn) {
        BallRow ball = any_legal_spot(round);
        ball.heading = round.random.below(heading_steps);
        const auto contact =
            first_contact_of(round, {ball, dials.speed}, static_cast<int>(round.balls.size()), now, horizon);
        const double safe_until = contact ? contact->moment : horizon;
        if (safe_until <= latest) continue;
        latest = safe_until;
        best = ball;
    }
    return best;
}

}  // namespace periapsis::near_miss
