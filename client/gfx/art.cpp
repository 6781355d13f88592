#include "client/gfx/art.h"

#include <array>

#include "common/base/random.h"

namespace periapsis {
namespace {

template <std::size_t count>
std::array<Vec2, count> placed(std::array<Vec2, count> shape, Vec2 centre, double facing, double radius) {
    const Vec2 forward = heading(facing) * radius;
    for (Vec2& point : shape) point = centre + forward * point.x + perpendicular(forward) * point.y;
    return shape;
}

}  // namespace

void draw_stars(Canvas& canvas, double time_s) {
    const Box window = canvas.window();
    Random random(7);
    for (int star = 0; star < 220; ++star) {
        const double depth = random.between(0, 1);
        const double x = std::fmod(random.between(0, 1) + time_s * depth * 0.0015, 1.0);
        const Vec2 place = window.corner() + Vec2(x * window.width, random.between(0, window.height));
        const double twinkle = 0.75 + 0.25 * std::sin(time_s * random.between(0.5, 2.5) + star);
        const Paint paint = light(mix(palette::accent, palette::white, random.between(0.4, 1)),
                                  (0.2 + 0.6 * depth * depth) * twinkle);
        canvas.band(place, 0, paint, 1.1 + depth * 1.2, paint.faded(0));
    }
}

void draw_black_hole(Canvas& canvas, Vec2 centre, double radius, double reach, Colour tint, double time_s) {
    canvas.band(centre, radius, light(palette::violet, 0.34), radius + reach * 0.55,
                light(palette::violet, 0.12));
    canvas.band(centre, radius + reach * 0.55, light(palette::violet, 0.12), radius + reach * 1.5,
                light(palette::violet, 0));
    canvas.band(centre, radius, light(tint, 0.75), radius + reach * 0.3, light(tint, 0));

    // Each streak of dust spirals in, faster as it nears, and starts again outside.
    Random random(11);
    const int streaks = static_cast<int>(std::min(220.0, 70 + radius));
    for (int streak = 0; streak < streaks; ++streak) {
        const double fall = std::fmod(random.between(0, 1) + time_s * random.between(0.08, 0.2), 1.0);
        const double angle =
            random.between(0, full_turn) + (fall + fall * fall * fall * 1.6) * 420 / (radius + 60);
        const double orbit = radius + 1 + reach * 0.95 * std::pow(1 - fall, 1.6);
        const Colour colour = mix(palette::violet, mix(tint, palette::white, 0.3), fall);
        canvas.arc(centre, orbit, angle, (10 + 26 * fall) / orbit, 1.4,
                   light(colour, 0.85 * std::min(1.0, fall * 2)));
    }

    canvas.band(centre, radius, light(palette::white, 0.6), radius + 5, light(tint, 0));
    canvas.disc(centre, radius, {.colour = palette::black, .is_fixed = true});
    canvas.ring(centre, radius + 0.5, 1.6, solid(mix(tint, palette::white, 0.7)));
}

void draw_dart(Canvas& canvas, Vec2 centre, double facing, double radius, Colour colour, int side) {
    // From the nose, down one half: a dart, a crescent, a kite and a twin boom.
    constexpr std::array<std::array<Vec2, 4>, 4> halves{
        {{{{0.2, 0.4}, {-0.85, 0.82}, {-0.6, 0.36}, {-0.4, 0}}},
         {{{0.65, 0.75}, {-0.1, 1.05}, {-0.95, 0.95}, {-0.1, 0}}},
         {{{0.5, 0.36}, {-0.2, 0.8}, {-0.6, 0.4}, {-1, 0}}},
         {{{0.1, 0.3}, {0.75, 0.95}, {-0.85, 0.8}, {-0.6, 0}}}}};
    const std::array<Vec2, 4>& half = halves[static_cast<unsigned>(side) % halves.size()];
    std::array<Vec2, 10> shape{{{0.1, 0}, {1.2, 0}, half[0], half[1], half[2], half[3]}};
    for (std::size_t corner = 0; corner < 4; ++corner) shape[9 - corner] = shape[1 + corner] * Vec2(1, -1);
    const auto fan = placed(shape, centre, facing, radius);
    canvas.glow(centre, radius * 2.8, light(colour, 0.5));
    canvas.fill(fan, solid(mix(colour, palette::black.faded(colour.alpha), 0.35)));
    canvas.fill(std::span(fan).first(6), light(colour, 0.3));
    canvas.neon(std::span(fan).subspan(1, 8), radius / 9, colour, true);
}

void draw_flame(Canvas& canvas, Vec2 centre, double facing, double radius, Colour colour, double time_s) {
    const double reach = 1.9 + 0.25 * std::sin(time_s * 47) + 0.2 * std::sin(time_s * 71);
    const auto flame =
        placed<4>({{{-0.5, 0.36}, {-0.5, -0.36}, {-reach, 0}, {-0.9, 0}}}, centre, facing, radius);
    canvas.glow(flame[3], radius * 1.1, light(palette::ember, 0.6));
    canvas.shade(flame[0], flame[1], light(palette::white), flame[2], flame[2], light(colour, 0.2));
}

void draw_quiet_backdrop(Canvas& canvas, double time_s) {
    draw_stars(canvas, time_s);
    canvas.glow({1180, 760}, 620, light(palette::violet, 0.2));
    canvas.glow({60, -40}, 520, light(palette::accent, 0.1));
}

}  // namespace periapsis
