// The illustrated cards of the game's "How to play" page.
#include "client/games/catalog.h"
#include "client/gfx/art.h"

namespace periapsis::black_hole {
namespace {

void small_hole(Canvas& canvas, Vec2 centre, double time_s) {
    draw_black_hole(canvas, centre, 14, 44, palette::ember, time_s);
    canvas.dashed_ring(centre, 56, 24, time_s * 0.15, 1.6, light(palette::danger, 0.9));
}

void orbiting(Canvas& canvas, double time_s) {
    small_hole(canvas, {}, time_s);
    const Vec2 place = heading(time_s * 1.3) * 78.0;
    draw_flame(canvas, place, time_s * 1.3 + pi / 2, 12, palette::side(0), time_s);
    draw_dart(canvas, place, time_s * 1.3 + pi / 2, 12, palette::side(0));
}

void shoving(Canvas& canvas, double time_s) {
    const double share = std::fmod(time_s, 2.0) / 1.3;
    small_hole(canvas, {70, 0}, time_s);
    draw_dart(canvas, {-100, 0}, 0, 12, palette::side(0));
    if (share >= 1) return;
    canvas.ring({-100, 0}, 130 * std::sqrt(share), 3, light(palette::side(0), 1 - share));
    draw_dart(canvas, {-50 + 120 * share * share, 0}, pi + 4 * share, 12 * (1 - std::pow(share, 6)),
              palette::side(1), 1);
}

void shooting(Canvas& canvas, double time_s) {
    draw_dart(canvas, {-95, 40}, -0.4, 13, palette::side(0));
    canvas.arc({-95, 40}, 22, -pi / 2, full_turn * (1 - std::fmod(time_s / 3, 1.0)), 2,
               light(palette::side(0)));
    for (int bullet = 0; bullet < 4; ++bullet) {
        const Vec2 place =
            Vec2(-95, 40) + heading(-0.4) * (30 + 150 * std::fmod(time_s * 1.5 + bullet / 4.0, 1.0));
        canvas.neon(std::array{place, place - heading(-0.4) * 12.0}, 2, palette::side(0));
    }
    draw_dart(canvas, {88, -37}, 2, 13, palette::side(2), 2);
}

void bombing(Canvas& canvas, double time_s) {
    const double age_s = std::fmod(time_s, 2.4);
    const double since_s = std::max(0.0, age_s - 1.4);
    draw_dart(canvas, {std::min(age_s, 1.4) * 70 - 125 - 260 * since_s, 0}, 6 * since_s, 13, palette::side(3),
              3);
    if (since_s > 0) return canvas.ring({}, 120 * std::sqrt(since_s), 4, light(palette::ember, 1 - since_s));
    canvas.dashed_ring({}, 28, 10, -time_s, 1.4, light(palette::ember));
    canvas.glow({}, 30, light(palette::ember));
    canvas.disc({}, 7, solid(palette::danger));
}

}  // namespace

std::vector<Lesson> lessons() {
    return {{"Stay outside the ring",
             "Inside the dashed ring, gravity beats your engine. The hole grows all the time. The last ship "
             "flying takes the round, and three rounds win.",
             orbiting},
            {"Shove them in",
             "Nothing does damage. Put a foe between you and the hole, get close, and pulse. The nearer you "
             "are, the harder it pushes.",
             shoving},
            {"Or take the mini-gun",
             "Choose it in the lobby, and hold fire. Every weapon draws on the ring of charge round your "
             "ship, which refills in a few seconds.",
             shooting},
            {"Leave a bomb",
             "It takes a full charge, and waits for someone to come near. Once you have flown clear, that "
             "includes you.",
             bombing}};
}

}  // namespace periapsis::black_hole
