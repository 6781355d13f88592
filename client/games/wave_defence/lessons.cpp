// The illustrated cards of the game's "How to play" page.
#include "client/games/catalog.h"
#include "client/games/wave_defence/bodies.h"

namespace periapsis::wave_defence {
namespace {

void firing(Canvas& canvas, double time_s) {
    const double share = std::fmod(time_s / 2, 1.0);
    draw_drone(canvas, {{-85, 0}, 0, 15}, 1, 0, palette::side(0), time_s);
    const double foe_x = 150 - 150 * share;
    for (int bullet = 0; bullet < 3; ++bullet) {
        const double x = -55 + 200 * std::fmod(time_s * 2 + bullet / 3.0, 1.0);
        if (x < foe_x) canvas.neon(std::array{Vec2(x, 0), Vec2(x - 14, 0)}, 2, palette::side(0));
    }
    if (share < 0.8) draw_robot(canvas, RobotKind::chaser, {{foe_x, 0}, pi, 15}, 0, 0, time_s);
    if (share >= 0.8)
        canvas.ring({30, 0}, 250 * (share - 0.76), 3, light(colour_of(RobotKind::chaser), 5 * (1 - share)));
}

void robots(Canvas& canvas, double time_s) {
    const double charge = std::fmod(time_s, 1.5) / 1.5;
    draw_robot(canvas, RobotKind::shooter, {{-70, -45}, pi / 5, 16}, 0, charge, time_s);
    draw_robot(canvas, RobotKind::splitter, {{65, -45}, 0, 22}, 0, 0, time_s);
    draw_robot(canvas, RobotKind::tank, {{70, 45}, pi, 25}, 0, 0, time_s);
    draw_robot(canvas, RobotKind::dasher, {{-85, 45}, 0, 15}, 0, charge, time_s);
    for (int dash = 0; dash < 4; ++dash)
        canvas.line({-58 + 20 * dash, 45}, {-47 + 20 * dash, 45}, 2,
                    light(colour_of(RobotKind::dasher), charge));
}

void powers(Canvas& canvas, double time_s) {
    for (std::size_t index = 0; index < power_count; ++index) {
        const auto place = static_cast<double>(index);
        draw_power(canvas, static_cast<Power>(index), {-90 + 60 * place, 8 * std::sin(time_s * 2 + place)},
                   18);
    }
}

void raid(Canvas& canvas, double time_s) {
    const double share = std::fmod(time_s / 5, 1.0);
    draw_beacon(
        canvas,
        {.charge = std::min(full_charge, static_cast<Cell>(1.3 * share * full_charge)), .x = to_cells(-62)},
        44, time_s);
    draw_drone(canvas, {{-62, 0}, 0, 13}, 1, 0, palette::side(0), time_s);
    draw_robot(canvas, RobotKind::stomper, {{72, 22}, pi, 24}, 0, 0, time_s);
    draw_alert(canvas, static_cast<Alert>(1 + static_cast<int>(4 * share)), {72, -30}, time_s);
}

}  // namespace

std::vector<Lesson> lessons() {
    return {{"Clear the wave",
             "Arrows point to the robots that you cannot see. A Sentinel comes every fifth wave. A fallen "
             "friend returns in the next.",
             firing},
            {"Read their tells",
             "A closing ring means a shot, and a dashed line a charge: step aside. Green ones burst into "
             "three. Walls are cover.",
             robots},
            {"Grow stronger",
             "Pick up rapid fire, spread shot, speed and a shield for a few seconds each. After every wave, "
             "keep one of three upgrades.",
             powers},
            {"Raid a maze",
             "Stop at each red beacon until it is blue. Tactical robots show what they know: ? heard you, ! "
             "sees you. Hide, and they search.",
             raid}};
}

}  // namespace periapsis::wave_defence
