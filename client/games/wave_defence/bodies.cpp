#include "client/games/wave_defence/bodies.h"

#include "client/games/wave_defence/scene_state.h"

namespace periapsis::wave_defence {
namespace {

// Draws in a body's local coordinates: +x is ahead, and its radius is 1.
struct Pen {
    Vec2 at(Vec2 point) const { return pose.centre + forward * point.x + perpendicular(forward) * point.y; }

    void hull(std::span<const Vec2> shape) const {
        std::array<Vec2, 12> points{};
        std::ranges::transform(shape, points.begin(), [this](Vec2 point) { return at(point); });
        const std::span outline = std::span(points).first(shape.size());
        canvas.fill(outline, solid(body));
        canvas.neon(outline, 1.7, colour, true);
    }
    void hull(std::initializer_list<Vec2> shape) const { hull(std::span(shape.begin(), shape.size())); }
    void polygon(int corners, double size, double turn) const {
        std::array<Vec2, 12> shape{};
        for (int corner = 0; corner < corners; ++corner)
            shape[corner] = heading(turn + full_turn * corner / corners) * size;
        hull(std::span(shape).first(corners));
    }
    void line(Vec2 from, Vec2 to, double width) const {
        canvas.line(at(from), at(to), width, solid(mix(colour, palette::white.faded(colour.alpha), 0.45)));
    }
    void circle(Vec2 centre, double size) const {
        canvas.band(at(centre), 0, solid(body), size * pose.radius, solid(body));
        canvas.ring(at(centre), size * pose.radius, 1.9,
                    solid(mix(colour, palette::white.faded(colour.alpha), 0.4)));
    }

    Canvas& canvas;
    Pose pose;
    Colour colour;
    Colour body;
    Vec2 forward = heading(pose.facing) * pose.radius;
};

void draw_tank(const Pen& pen, double time_s) {
    for (const double side : {-1, 1}) {
        pen.hull({{0.9, side * 0.52}, {0.9, side * 0.92}, {-0.9, side * 0.92}, {-0.9, side * 0.52}});
        for (int link = 0; link < 6; ++link) {
            const double x = -0.9 + 0.3 * (link + std::fmod(time_s * 3, 1.0));
            pen.line({x, side * 0.55}, {x, side * 0.89}, 1.1);
        }
    }
    pen.hull({{0.7, -0.45}, {0.7, 0.45}, {-0.75, 0.45}, {-0.75, -0.45}});
    for (const double fan : {-0.26, 0.0, 0.26}) pen.line({}, heading(fan) * 1.15, 3);
    pen.circle({}, 0.36);
}

void draw_sentinel(const Pen& pen, double time_s) {
    const Pose& pose = pen.pose;
    pen.canvas.dashed_ring(pose.centre, pose.radius * 1.14, 6, -time_s * 0.9, 4, light(pen.colour, 0.8));
    pen.polygon(8, 1, time_s * 0.35 - pose.facing);
    pen.polygon(4, 0.8, -time_s * 0.6 - pose.facing);
    pen.polygon(4, 0.8, pi / 4 - time_s * 0.6 - pose.facing);
    pen.circle({}, 0.4);
    pen.canvas.glow(pen.at({0.16, 0}), pose.radius * 0.6, light(pen.colour, 0.9));
    pen.canvas.disc(pen.at({0.16, 0}), pose.radius * 0.14, solid(palette::white));
}

}  // namespace

Colour colour_of(RobotKind kind) {
    constexpr std::array colours{rgb(0xFF4057), rgb(0xB070FF), rgb(0x45E070), rgb(0xFFE23D),
                                 rgb(0xFF8A2B), rgb(0x9CFF8A), rgb(0xFF3DB4), rgb(0x2EE6D6)};
    return entry_for(colours, kind);
}

Colour colour_of(Power power) {
    constexpr std::array colours{rgb(0xFFD86B), rgb(0xFF8AD8), rgb(0x6BFFC8), rgb(0x7AC8FF)};
    return entry_for(colours, power);
}

Colour colour_of(Alert alert) {
    constexpr std::array colours{palette::quiet, palette::quiet,  rgb(0xFFE23D),
                                 palette::ember, palette::danger, palette::accent};
    return entry_for(colours, alert);
}

Colour colour_of(const BeaconRow& beacon) {
    return beacon.charge >= full_charge ? rgb(0x3DB8FF) : rgb(0xFF3348);
}

void draw_stomper(Canvas& canvas, Pose pose, double legs, double flash) {
    const Colour colour = colour_of(RobotKind::stomper);
    const Pen pen{canvas, pose, colour, mix(mix(palette::space, colour, 0.3), palette::white, flash)};
    for (int leg = 0; leg < 4; ++leg) {
        const Vec2 way = heading(pi / 4 + leg * pi / 2);
        const Vec2 foot = way * legs;
        const Vec2 side = perpendicular(way) * 0.26;
        pen.line(way * 0.4, foot, 4);
        pen.hull({foot + side, foot + way * 0.24, foot - side, foot - way * 0.12});
    }
    pen.polygon(6, 0.72, 0);
    pen.line({0.3, -0.28}, {0.3, 0.28}, 3.5);
}

void draw_alert(Canvas& canvas, Alert alert, Vec2 centre, double time_s) {
    if (alert == Alert::none) return;
    const Paint ink = solid(colour_of(alert));
    const auto at = [centre](double x, double y) { return centre + Vec2(x, y); };
    if (alert != Alert::unaware) canvas.disc(centre, 11, solid(palette::space, 0.7));
    switch (alert) {
        case Alert::investigating:
            canvas.arc(at(0, -4), 4, pi, 1.5 * pi, 2.4, ink);
            canvas.line(at(0, -1), at(0, 3), 2.4, ink);
            return canvas.disc(at(0, 7), 1.6, ink);
        case Alert::searching: {
            const double sway = 1.5 * std::sin(time_s * 5);
            canvas.ring(at(sway - 2, -2), 4.6, 2.2, ink);
            return canvas.line(at(sway + 1, 1), at(sway + 7, 7), 2.6, ink);
        }
        case Alert::attacking:
            canvas.line(at(0, -8), at(0, 3), 3.4, ink);
            return canvas.disc(at(0, 7), 1.9, ink);
        case Alert::withdrawing:
            canvas.line(at(-6, 0), at(6, 0), 3.2, ink);
            return canvas.line(at(0, -6), at(0, 6), 3.2, ink);
        default:
            for (int dot = -1; dot <= 1; ++dot)
                canvas.disc(at(6 * dot, 4), 1.8, ink.faded(0.65 + 0.3 * std::sin(time_s * 3 - dot)));
    }
}

// A red one is a hollow diamond, and a blue one a full disc.
void draw_beacon(Canvas& canvas, const BeaconRow& beacon, double radius, double time_s) {
    const Vec2 centre = position_of(beacon);
    const Colour colour = colour_of(beacon);
    const Colour blue = colour_of(BeaconRow{.charge = full_charge});
    const double share = std::clamp(static_cast<double>(beacon.charge) / full_charge, 0.0, 1.0);
    canvas.glow(centre, radius * 2.4, light(mix(colour, blue, share), 0.4));
    if (share == 1) {
        canvas.ring(centre, radius, 3, light(blue));
        return canvas.disc(centre, radius * 0.3, light(blue, 0.7));
    }
    canvas.dashed_ring(centre, radius, 12, time_s * 0.4, 3, light(colour));
    const Pen pen{canvas, {centre, 0, radius}, colour, palette::space};
    pen.polygon(4, 0.36 + 0.03 * std::sin(time_s * 4), 0);
    if (share > 0) canvas.arc(centre, radius + 9, -pi / 2, full_turn * share, 7, light(blue));
    if (beacon.is_charging == 0) return;
    const double ripple = std::fmod(time_s, 1.0);
    canvas.ring(centre, radius * (1.1 + 2 * ripple), 2, light(blue, 0.7 * (1 - ripple)));
}

void draw_robot(Canvas& canvas, RobotKind kind, Pose pose, double flash, double charge, double time_s) {
    const Colour colour = colour_of(kind);
    const Pen pen{canvas, pose, colour,
                  mix(mix(palette::space, colour, 0.3 + 0.4 * charge), palette::white, flash)};
    canvas.band(pose.centre, 0, light(colour, 0.35), pose.radius * 2.1, light(colour, 0));
    switch (kind) {
        case RobotKind::shooter:
            pen.hull({{0.8, -0.8}, {0.8, 0.8}, {-0.8, 0.8}, {-0.8, -0.8}});
            pen.line({}, {1.3, 0}, 4);
            break;
        case RobotKind::splitter:
            pen.circle({}, 1);
            for (int seed = 0; seed < 3; ++seed)
                pen.circle(heading(time_s * 1.5 + full_turn * seed / 3) * 0.46, 0.27);
            break;
        case RobotKind::splinter: pen.circle({}, 1); break;
        case RobotKind::dasher: pen.hull({{1.3, 0}, {0, 0.85}, {-1.3, 0}, {0, -0.85}}); break;
        case RobotKind::tank: draw_tank(pen, time_s); break;
        case RobotKind::sentinel: draw_sentinel(pen, time_s); break;
        case RobotKind::stomper: return draw_stomper(canvas, pose, 1.1, flash);
        default: pen.hull({{1.2, 0}, {-0.85, 0.9}, {-0.35, 0}, {-0.85, -0.9}});
    }
    if (charge == 0 || kind == RobotKind::dasher) return;
    // A ring closes on the muzzle as the shot comes.
    const bool is_boss = kind == RobotKind::sentinel;
    const Vec2 muzzle = is_boss ? pose.centre : pen.at({1.25, 0});
    const double size = is_boss ? pose.radius : 8;
    canvas.glow(muzzle, size * (1 + 2 * charge), light(palette::ember, charge));
    canvas.ring(muzzle, size * (2.6 - 1.8 * charge), 1.6, light(palette::ember, charge));
}

void draw_drone(Canvas& canvas, Pose pose, int barrels, int seat, Colour colour, double time_s) {
    const Pen pen{canvas, pose, colour, mix(palette::space.faded(colour.alpha), colour, 0.45)};
    canvas.glow(pose.centre, pose.radius * 3.2, light(colour, 0.5));
    // Its rotors stay level while the gun turns, and each seat has its own number of them.
    const int rotors = entry_for(std::array{4, 3, 6, 2}, seat);
    for (int rotor = 0; rotor < rotors; ++rotor) {
        const Vec2 hub =
            pose.centre + heading(pi / 2 + full_turn * (rotor + 0.5) / rotors) * pose.radius * 0.92;
        canvas.ring(hub, pose.radius * 0.42, 1.3, solid(colour));
        const Vec2 blade = heading(time_s * 23 + rotor) * pose.radius * 0.36;
        canvas.line(hub - blade, hub + blade, 1.2, light(palette::white, 0.8 * colour.alpha));
    }
    for (int barrel = 0; barrel < barrels; ++barrel) {
        const double side = 0.42 * (barrel - (barrels - 1) / 2.0);
        pen.line({0, side}, {1.6, side}, 3.2);
    }
    pen.circle({}, 0.7);
    canvas.disc(pose.centre, pose.radius * 0.24, solid(palette::white, colour.alpha));
}

void draw_power(Canvas& canvas, Power power, Vec2 centre, double radius, double strength) {
    const Colour colour = colour_of(power).faded(strength);
    const Pen pen{canvas, {centre, -pi / 2, radius}, colour, palette::space.faded(strength)};
    canvas.glow(centre, radius * 2.4, light(colour, 0.5));
    pen.polygon(6, 1.1, 0);
    switch (power) {
        case Power::rapid_fire:
            for (const double x : {-0.45, 0.0, 0.45}) pen.line({x - 0.14, 0}, {x + 0.14, 0}, 5);
            break;
        case Power::spread_shot:
            for (const double fan : {-0.55, 0.0, 0.55})
                pen.line({-0.5, 0}, Vec2(-0.5, 0) + heading(fan) * 1.05, 2);
            break;
        case Power::speed:
            for (const double y : {-0.35, 0.1}) {
                for (const double side : {-0.42, 0.42}) pen.line({side, y}, {0, y + 0.38}, 2.2);
            }
            break;
        default: pen.hull({{0.5, -0.42}, {0.5, 0.42}, {-0.1, 0.42}, {-0.6, 0}, {-0.1, -0.42}});
    }
}

}  // namespace periapsis::wave_defence
