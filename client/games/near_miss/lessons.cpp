// The illustrated cards of the game's "How to play" page.
#include "client/games/catalog.h"
#include "client/games/near_miss/field.h"

namespace periapsis::near_miss {
namespace {

constexpr double card_width = 268;

void dropping(Canvas& canvas, double time_s) {
    const double age_s = std::fmod(time_s, 3.0);
    const Vec2 start{-80, 45};
    const Vec2 way = heading(-0.5);
    for (int dash = 1; dash < 12 * std::min(1.0, age_s); ++dash) {
        canvas.line(start + way * (18.0 * dash), start + way * (18.0 * dash + 10), 2, light(palette::text));
    }
    if (age_s < 1.5) canvas.ring(start, 21, 2.5, solid(palette::white));
    draw_ball(canvas, start + way * (170 * std::max(0.0, age_s - 1.5)), 13, 0, palette::side(0));
}

void wrapping(Canvas& canvas, double time_s) {
    for (const double side : {-1, 0, 1})
        draw_ball(canvas, {std::fmod(time_s * 90, card_width) + side * card_width - card_width / 2, 0}, 13, 2,
                  palette::side(2));
}

void touching(Canvas& canvas, double time_s) {
    const double apart = std::max(0.0, 1.4 - std::fmod(time_s, 2.6)) * 90;
    draw_ball(canvas, {-13 - apart, 0}, 13, 3, palette::side(3));
    draw_ball(canvas, Vec2(13, 0) + heading(-0.7) * apart, 13, 4, palette::side(4));
    if (apart == 0) canvas.dashed_ring({}, 48, 12, time_s, 2.5, solid(palette::danger));
}

void abreast(Canvas& canvas, double time_s) {
    for (int seat = 0; seat < seat_count; ++seat) {
        draw_ball(canvas, {std::fmod(time_s * 70 + seat * 113, 330.0) - 165, -78 + 31 * seat}, 11, seat,
                  palette::side(seat));
    }
}

}  // namespace

std::vector<Lesson> lessons() {
    return {{"Drop a ball",
             "On your turn, press where it should start, drag the way that it should go, and let go. A red "
             "ring means that the spot is taken.",
             dropping},
            {"It never stops",
             "Nor does it slow or bounce. What leaves by one edge comes back in at the other, on the same "
             "heading.",
             wrapping},
            {"Touch nothing",
             "When any two balls touch, the round is over. Whoever dropped the later of the two is out.",
             touching},
            {"Or fill the board",
             "Every ball flies at the same speed. Get all of them onto the field without a touch, and "
             "everyone wins.",
             abreast}};
}

}  // namespace periapsis::near_miss
