#include "client/games/black_hole/world.h"

#include "client/gfx/art.h"

namespace periapsis::black_hole {
namespace {

constexpr int grid_columns = 24;
constexpr int steps_per_cell = 3;

// Gravitational lensing: each star is drawn further out than it is, and stretched into an arc.
void draw_lensed_stars(Canvas& canvas, Vec2 size, double capture) {
    Random random(5);
    const double ring = 0.6 * capture;
    for (int star = 0; star < 150; ++star) {
        const Vec2 place = size * Vec2(random.between(-0.5, 0.5), random.between(-0.5, 0.5));
        const double apart = std::max(length(place), 1.0);
        const double seen = (apart + std::sqrt(apart * apart + 4 * ring * ring)) / 2;
        const double sweep = std::min(1.6 * std::pow(seen / apart, 6) / seen, 0.5);
        canvas.arc({}, seen, angle_of(place) - sweep / 2, sweep, 1.6,
                   light(palette::text, random.between(0.12, 0.55)));
    }
}

void draw_bomb(Canvas& canvas, const SceneState& state, const BombRow& bomb, double time_s) {
    const Vec2 place = position_of(bomb);
    const Colour colour = state.colour_of(bomb.seat);
    const double radius = state.field.bomb_radius;
    const double fuse_s = (bomb.explodes_at - state.frame.picture.tick) * tick_s;
    const double blink = 0.5 + 0.5 * std::sin(time_s * (fuse_s < 3 ? 26 : 6));
    const bool is_armed = (static_cast<unsigned>(bomb.armed) >> (bomb.seat & 31) & 1U) != 0;

    canvas.glow(place, radius * 3.6, light(palette::ember, 0.25 + 0.3 * blink));
    canvas.dashed_ring(place, state.field.bomb_trigger_radius, 10, -time_s * 0.7, 1.2,
                       light(is_armed ? palette::ember : colour, is_armed ? 0.7 : 0.3));
    std::array<Vec2, 16> spikes{};
    for (std::size_t i = 0; i < spikes.size(); ++i) {
        spikes[i] = place + heading(time_s * 0.8 + full_turn * static_cast<double>(i) / spikes.size()) *
                                radius * (i % 2 == 0 ? 1.35 : 0.85);
    }
    canvas.disc(place, radius * 0.9, solid(palette::space));
    canvas.neon(spikes, 1.3, colour, true);
    canvas.disc(place, radius * 0.38, solid(mix(palette::danger, palette::white, blink * 0.8)));
}

void draw_meteor(Canvas& canvas, const SceneState& state, const MeteorRow& meteor, double time_s) {
    const Vec2 velocity{to_px(meteor.x_per_s), to_px(meteor.y_per_s)};
    const Vec2 place = position_of(meteor) + velocity * ((state.frame.picture.tick - meteor.since) * tick_s);
    const double radius = to_px(meteor.radius);
    const Vec2 side = perpendicular(unit(velocity)) * radius * 0.9;
    const Vec2 tail = place - at_most(velocity * 0.25, 110);
    canvas.shade(place - side, place + side, light(palette::ember, 0.5), tail, tail,
                 light(palette::danger, 0));
    canvas.glow(place, radius * 2.4, light(palette::ember, 0.4));

    Random shape(meteor.id);
    const double turn = time_s * shape.between(-3, 3);
    std::array<Vec2, 8> rock{};
    for (std::size_t i = 0; i < rock.size(); ++i) {
        rock[i] = place + heading(turn + full_turn * static_cast<double>(i) / rock.size()) * radius *
                              shape.between(0.8, 1.12);
    }
    canvas.fill(rock, solid(rgb(0x3A2A28)));
    canvas.neon(rock, 1.3, palette::ember, true);
}

}  // namespace

void draw_floor(Canvas& canvas, const SceneState& state, const Effects& effects) {
    const Vec2 size = state.field.size;
    canvas.fill(box_around({}, size + 60.0), solid(rgb(0x070A1C), 0.6));

    const double capture = state.hole_radius + state.field.capture_gap;
    draw_lensed_stars(canvas, size, capture);
    const double cell = std::max(size.x, size.y) / grid_columns;
    const auto bent = [&](Vec2 point) {
        const double far = length(point);
        const double sunk = 0.42 * capture * capture * capture / (far * far + 0.7 * capture * capture);
        return unit(point) * std::max(far - sunk, 0.0) + effects.ripple_at(point);
    };
    // The grid extends past the field, because the hole pulls it inwards.
    const glm::ivec2 reach =
        glm::ivec2(glm::min((size / 2.0 + capture * 0.3) / cell, double{grid_columns})) + 1;
    std::vector<Vec2> points;
    for (int axis = 0; axis < 2; ++axis) {
        for (int line = -reach[1 - axis]; line <= reach[1 - axis]; ++line) {
            points.clear();
            for (int step = -reach[axis] * steps_per_cell; step <= reach[axis] * steps_per_cell; ++step) {
                const Vec2 point(step * cell / steps_per_cell, line * cell);
                points.push_back(bent(axis == 0 ? point : Vec2(point.y, point.x)));
            }
            canvas.stroke(points, 1, light(rgb(0x3450D0), line % 4 == 0 ? 0.34 : 0.17));
        }
    }
}

void draw_hole(Canvas& canvas, const SceneState& state, double time_s) {
    const bool is_collapsing = state.arena.sudden_death == SuddenDeath::active;
    const double gap = state.field.capture_gap;
    const double alarm = is_collapsing ? 0.5 + 0.5 * std::sin(time_s * 9) : 0;
    draw_black_hole(canvas, {}, state.hole_radius, gap, is_collapsing ? palette::danger : palette::ember,
                    time_s);
    const double capture = state.hole_radius + gap;
    canvas.band({}, capture - 22, light(palette::danger, 0), capture,
                light(palette::danger, 0.1 + 0.15 * alarm));
    canvas.dashed_ring({}, capture, 40, time_s * 0.12, 2 + alarm, light(palette::danger, 0.9));
}

void draw_hazards(Canvas& canvas, const SceneState& state, double time_s) {
    const View& view = state.frame.picture.view;
    for (const BombRow& bomb : view.rows<BombRow>()) draw_bomb(canvas, state, bomb, time_s);
    for (const MeteorRow& meteor : view.rows<MeteorRow>()) draw_meteor(canvas, state, meteor, time_s);
    for (const BulletRow& bullet : view.rows<BulletRow>()) {
        const Vec2 place = position_of(bullet);
        const std::array streak{place - heading(to_angle(bullet.heading)) * 15.0, place};
        canvas.haze(streak, 11, light(state.colour_of(bullet.seat), 0.7));
        canvas.stroke(streak, 2, solid(palette::white));
    }
}

void draw_ships(Canvas& canvas, const SceneState& state, double time_s) {
    const double radius = state.field.ship_radius;
    for (const ShipRow& ship : state.ships) {
        const Vec2 place = position_of(ship);
        const Colour colour = state.colour_of(ship.seat);
        const double charge = std::clamp(static_cast<double>(ship.charge) / full_charge_cells, 0.0, 1.0);
        const double ring = radius * 1.6;
        canvas.ring(place, ring, 1, light(colour, 0.16));
        canvas.arc(place, ring, -pi / 2, charge * full_turn, charge == 1 ? 2.2 : 1.6,
                   light(colour, charge == 1 ? 0.85 + 0.15 * std::sin(time_s * 7) : 0.5));
        // A local player's flame is drawn from their input, in control(), without waiting for the server.
        if (ship.thrusting != 0 && !state.frame.is_flown_here(ship.seat))
            draw_flame(canvas, place, to_angle(ship.facing), radius, colour, time_s + ship.seat);
        draw_dart(canvas, place, to_angle(ship.facing), radius, colour, state.side_of(ship.seat));
        // Team-mates share a colour, so a local player's ship has a white dot.
        if (state.is_mine(ship.seat))
            canvas.disc(place + heading(to_angle(ship.facing)) * radius * 0.1, radius * 0.2,
                        solid(palette::white));
    }
}

}  // namespace periapsis::black_hole
