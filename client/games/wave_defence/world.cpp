// What is in the arena, as one pane shows it.
#include <set>

#include "client/games/wave_defence/bodies.h"
#include "client/games/wave_defence/drawing.h"

namespace periapsis::wave_defence {
namespace {

constexpr double grid_units = 50;
constexpr Colour wall_colour = rgb(0x4A6BFF);

std::array<Vec2, 4> corners_of(Box box) {
    return {box.corner(), {box.x + box.width, box.y}, box.far_corner(), {box.x, box.y + box.height}};
}

void draw_floor(Canvas& canvas, const SceneState& state, const Pane& pane, const Effects& effects) {
    const Vec2 size(state.run.width, state.run.height);
    canvas.fill({0, 0, size.x, size.y}, solid(rgb(0x080C20)));
    const glm::ivec2 low = glm::max(pane.camera - screen_size / 2.0, 0.0) / grid_units;
    const glm::ivec2 high = glm::ceil(glm::min(pane.camera + screen_size / 2.0, size) / grid_units);
    std::vector<Vec2> points;
    for (int axis = 0; axis < 2; ++axis) {
        for (int line = low[1 - axis]; line <= high[1 - axis]; ++line) {
            points.clear();
            for (int step = low[axis]; step <= high[axis]; ++step) {
                const Vec2 point = (axis == 0 ? Vec2(step, line) : Vec2(line, step)) * grid_units;
                points.push_back(point + effects.ripple_at(point));
            }
            canvas.stroke(points, 1.2, light(rgb(0x3450D0), line % 4 == 0 ? 0.3 : 0.14));
        }
    }
}

// Walls are drawn layer by layer, so that those that cross or meet look like one.
void draw_walls(Canvas& canvas, const SceneState& state, const Pane& pane) {
    std::vector<Box> boxes;
    for (const WallRow& wall : state.view.rows<WallRow>()) {
        const Box box = box_of(wall);
        if (is_on_screen(pane.camera,
                         glm::clamp(pane.camera, box.corner(), glm::max(box.corner(), box.far_corner())), 40))
            boxes.push_back(box);
    }
    const auto inset = [](Box box, double by) {
        return Box{box.x + by, box.y + by, box.width - 2 * by, box.height - 2 * by};
    };
    const Colour body = rgb(0x141C48);
    for (const Box& box : boxes) canvas.neon(corners_of(box), 2.2, wall_colour, true);
    for (const auto& [by, colour] : {std::pair(1.2, body), {8.5, mix(body, wall_colour, 0.3)}, {9.8, body}}) {
        for (const Box& box : boxes) canvas.fill(inset(box, by), solid(colour));
    }
    canvas.neon(corners_of({-2, -2, state.run.width + 4.0, state.run.height + 4.0}), 4, wall_colour, true);
}

void draw_pads_and_pickups(Canvas& canvas, const SceneState& state, double time_s) {
    for (const PadRow& pad : state.view.rows<PadRow>()) {
        const Vec2 place = position_of(pad);
        if (state.run.mode == Mode::beacons && pad.opens_at == 0) continue;
        canvas.dashed_ring(place, 32, 8, time_s * 0.3, 2, light(wall_colour, 0.55));
        canvas.ring(place, 18, 1.2, light(wall_colour, 0.35));
        if (pad.opens_at == 0) continue;
        const double grown = std::clamp(1 - state.seconds_until(pad.opens_at) / state.tuning.pad_s, 0.0, 1.0);
        const double radius = grown * (entry_for(state.tuning.robot_radius, pad.kind) + 22);
        canvas.glow(place, radius * 2, light(colour_of(pad.kind), 0.6 * grown));
        canvas.ring(place, radius, 3, light(colour_of(pad.kind)));
    }
    for (const PickupRow& pickup : state.view.rows<PickupRow>()) {
        const bool is_going = state.seconds_until(pickup.expires_at) < 3;
        draw_power(canvas, pickup.power, position_of(pickup),
                   state.tuning.pickup_radius * (1 + 0.06 * std::sin(time_s * 5)),
                   is_going ? 0.6 + 0.4 * std::sin(time_s * 16) : 1);
    }
}

void draw_dash_line(Canvas& canvas, const SceneState& state, const RobotRow& robot, double charge) {
    constexpr double period = 24;
    const Vec2 way = heading(from_steps(robot.line, line_angles));
    const Vec2 start = position_of(robot);
    const Colour colour = colour_of(RobotKind::dasher);
    if (robot.tell == Tell::attacking)
        return canvas.shade(start - perpendicular(way) * 11.0, start + perpendicular(way) * 11.0,
                            light(colour, 0.7), start - way * 110.0, start - way * 110.0, light(colour, 0));
    for (int dash = 1; dash * period < state.tuning.dash_length; ++dash) {
        canvas.line(start + way * (dash * period), start + way * ((dash + 0.55) * period), 2 + 1.5 * charge,
                    light(colour, 0.35 + 0.65 * charge));
    }
}

// Draws a stomper with its shadow, and the mark where it will land.
void draw_stomper_in_action(Canvas& canvas, const SceneState& state, const RobotRow& robot, Pose pose,
                            double flash, double time_s) {
    const Tuning& tuning = state.tuning;
    const Colour colour = colour_of(robot.kind);
    const double left_s = state.seconds_until(robot.tell_until);
    const double folded = robot.tell == Tell::charging    ? std::clamp(1 - left_s / tuning.fold_s, 0.0, 1.0)
                          : robot.tell == Tell::attacking ? 1
                                                          : 0;
    const double height = robot.tell == Tell::attacking  ? std::clamp(left_s / tuning.drop_s, 0.0, 1.0)
                          : robot.tell <= Tell::charging ? 1
                                                         : 0;
    if (robot.tell == Tell::charging || robot.tell == Tell::attacking) {
        const Vec2 mark = Vec2(robot.mark_x, robot.mark_y) / cells_per_unit;
        canvas.disc(mark, tuning.stomp_radius * folded, light(colour, 0.35));
        canvas.ring(mark, tuning.stomp_radius, 3.5, light(colour, 0.75 + 0.25 * std::sin(time_s * 18)));
        for (const Vec2 arm : {Vec2(0.7, 0.7) * tuning.stomp_radius, Vec2(0.7, -0.7) * tuning.stomp_radius})
            canvas.line(mark - arm, mark + arm, 3, light(palette::white, 0.8));
    }
    double legs = 1.1 - 0.5 * folded;
    if (robot.tell == Tell::blocking) {
        legs = max_body_radius / std::max(1.0, pose.radius) - 0.2;
        canvas.band(pose.centre, 0, light(colour, 0.1), max_body_radius, light(colour, 0.35));
        canvas.ring(pose.centre, max_body_radius, 3, light(colour));
    }
    canvas.glow(pose.centre + Vec2(20, 28) * height, pose.radius * 2.2, solid(palette::black, 0.85));
    canvas.glow(pose.centre, pose.radius * 2.4, light(colour, 0.3));
    pose.radius *= 1 + 0.2 * height;
    draw_stomper(canvas, pose, legs, flash);
}

// Stompers are drawn apart from the rest, over the walls.
void draw_robots(Canvas& canvas, const SceneState& state, const Pane& pane, const Flashes& flashes,
                 bool stompers, double time_s) {
    for (const RobotRow& robot : state.robots) {
        if ((robot.kind == RobotKind::stomper) != stompers) continue;
        const Pose pose{position_of(robot), from_steps(robot.facing, hull_angles),
                        entry_for(state.tuning.robot_radius, robot.kind)};
        if (!stompers && !is_on_screen(pane.camera, pose.centre, 2 * pose.radius)) continue;
        const bool is_dasher = robot.kind == RobotKind::dasher;
        const double warning_s = is_dasher ? state.tuning.dash_warning_s : state.tuning.charge_s;
        const double charge =
            robot.tell == Tell::charging
                ? std::clamp(1 - state.seconds_until(robot.tell_until) / warning_s, 0.0, 1.0)
                : 0;
        if (is_dasher && robot.tell != Tell::none) draw_dash_line(canvas, state, robot, charge);
        const auto flash = flashes.find(robot.id);
        // The Sentinel is hit all the time, and would be a white blot.
        const double most = robot.kind == RobotKind::sentinel ? 0.2 : 0.9;
        const double whiteness = flash != flashes.end() ? most * flash->second : 0;
        if (stompers) {
            draw_stomper_in_action(canvas, state, robot, pose, whiteness, time_s);
        } else {
            draw_robot(canvas, robot.kind, pose, whiteness, charge, time_s);
        }

        if (robot.health_percent >= 100 ||
            (robot.kind != RobotKind::tank && robot.kind != RobotKind::splitter && !stompers))
            continue;
        const Box bar{pose.centre.x - pose.radius, pose.centre.y - pose.radius - 14, 2 * pose.radius, 4};
        canvas.fill(bar, solid(palette::black, 0.6));
        canvas.fill({bar.x, bar.y, bar.width * robot.health_percent / 100, bar.height},
                    solid(colour_of(robot.kind)));
    }
}

// Draws brackets round a robot or drone that is following the advisor.
void draw_advised(Canvas& canvas, Vec2 centre, double radius, double time_s) {
    const double reach = 1.25 * radius + 7 + std::sin(time_s * 6);
    for (const Vec2 way : {Vec2(1, 1), Vec2(1, -1), Vec2(-1, 1), Vec2(-1, -1)}) {
        const Vec2 corner = centre + way * reach;
        canvas.stroke(std::array{corner - Vec2(8 * way.x, 0), corner, corner - Vec2(0, 8 * way.y)}, 2,
                      solid(palette::good));
    }
}

void draw_alerts(Canvas& canvas, const SceneState& state, double time_s) {
    for (const RobotRow& robot : state.robots) {
        const double radius = entry_for(state.tuning.robot_radius, robot.kind);
        if (robot.chooser == Chooser::advisor) draw_advised(canvas, position_of(robot), radius, time_s);
        // Splinters come in swarms, and are always after someone.
        if (robot.kind != RobotKind::splinter)
            draw_alert(canvas, robot.alert, position_of(robot) - Vec2(0, 1.3 * radius + 18), time_s);
    }
}

// A piece of wreckage glows for as long as it can do damage.
void draw_wreckage(Canvas& canvas, const SceneState& state, double time_s) {
    for (const WreckRow& piece : state.view.rows<WreckRow>()) {
        const bool slides = piece.fades_at == 0;
        const Vec2 place = position_of(piece);
        const double radius = state.tuning.wreck_radius;
        const Vec2 way = heading(piece.id + (slides ? time_s * 11 : 0)) * radius;
        const std::array shard{place + way * 1.4, place + perpendicular(way), place - way * 0.9,
                               place - way * 0.2 - perpendicular(way) * 0.9};
        if (slides) canvas.glow(place, radius * 3.5, light(palette::ember, 0.7));
        const double strength =
            slides
                ? 1
                : 0.5 * std::clamp(state.seconds_until(piece.fades_at) / state.tuning.wreck_fade_s, 0.0, 1.0);
        canvas.fill(shard, solid(mix(colour_of(piece.kind), slides ? palette::white : palette::space, 0.45),
                                 strength));
    }
}

void draw_shots(Canvas& canvas, const SceneState& state) {
    for (const BulletRow& bullet : state.view.rows<BulletRow>()) {
        const Vec2 head = state.place_of(bullet, state.tuning.bullet_speed);
        const std::array streak{head - at_most(head - position_of(bullet), 20), head};
        canvas.haze(streak, 10, light(palette::side(bullet.seat), 0.75));
        canvas.stroke(streak, 2, light(palette::white, 0.9));
    }
    for (const BoltRow& bolt : state.view.rows<BoltRow>()) {
        const Vec2 place = state.place_of(bolt, state.tuning.bolt_speed);
        const double radius = state.tuning.bolt_radius;
        canvas.band(place, radius, light(rgb(0xFF6A1A), 0.7), radius * 2.8, light(rgb(0xFF6A1A), 0));
        canvas.band(place, 0, solid(palette::white), radius + 0.5, solid(palette::ember));
    }
}

void draw_drones(Canvas& canvas, const SceneState& state, double time_s) {
    for (const DroneRow& drone : state.drones) {
        const SeatRow* seat = state.seat(drone.seat);
        if (seat == nullptr || seat->health <= 0) continue;
        const Pose pose{position_of(drone), from_steps(drone.aim, line_angles), state.tuning.drone_radius};
        const double blink =
            state.seconds_until(drone.protected_until) > 0 ? 0.6 + 0.4 * std::sin(time_s * 30) : 1;
        const int barrels = 1 + std::clamp(entry_for(seat->upgrades, Upgrade::twin_barrel), 0, 3);
        if (state.seconds_until(drone.boost_until) > 0) {
            canvas.glow(pose.centre, pose.radius * 4.5, light(palette::side(drone.seat), 0.7));
            canvas.ring(pose.centre, pose.radius * (1.4 + 1.6 * std::fmod(time_s * 5, 1.0)), 2,
                        light(palette::white, 0.6));
        }
        draw_drone(canvas, pose, barrels, drone.seat, palette::side(drone.seat).faded(blink), time_s);

        if (seat->chooser == Chooser::advisor) draw_advised(canvas, pose.centre, 1.5 * pose.radius, time_s);

        const double shield_s = state.seconds_until(entry_for(seat->power_until, Power::shield));
        if (shield_s <= 0) continue;
        const Colour shield =
            colour_of(Power::shield).faded(shield_s < 2 ? 0.6 + 0.4 * std::sin(time_s * 18) : 1);
        canvas.band(pose.centre, pose.radius, light(shield, 0), pose.radius * 2.1, light(shield, 0.45));
        canvas.ring(pose.centre, pose.radius * 2.1, 2, light(shield));
    }
}

// One arrow for each direction, so that a crowd does not become a smear.
void draw_arrows(Canvas& canvas, const SceneState& state, const Pane& pane) {
    std::set<int> taken;
    const auto point_at = [&](Vec2 place, Colour colour, double size, bool is_beacon = false) {
        if (is_on_screen(pane.camera, place)) return;
        const Vec2 way = unit(place - pane.camera);
        if (!taken.insert(to_steps(angle_of(way), 64)).second) return;
        const Vec2 reach = (screen_size / 2.0 - 10.0) / glm::max(glm::abs(way), 1e-6);
        const Vec2 tip = pane.camera + way * std::min(reach.x, reach.y);
        const Vec2 side = perpendicular(way) * size * 0.55;
        // A beacon's pointer is a diamond, since a red arrow would look like a chaser's.
        if (is_beacon) {
            const Vec2 middle = tip - way * size * 0.55;
            return canvas.stroke(std::array{tip, middle + side, tip - way * size * 1.1, middle - side}, 2.5,
                                 solid(colour), true);
        }
        const std::array arrow{tip, tip - way * size + side, tip - way * size * 0.7, tip - way * size - side};
        canvas.fill(arrow, solid(colour, 0.85));
        canvas.stroke(arrow, 1.2, solid(colour), true);
    };
    for (const SeatRow& seat : state.seats) {
        if (seat.health > 0)
            point_at(state.drone_place(seat.id), mix(palette::side(seat.id), palette::white, 0.6), 24);
    }
    // A maze has too many robots to point at, and the minimap shows the near ones.
    if (state.run.mode == Mode::beacons) {
        for (const BeaconRow& beacon : state.beacons) {
            const double gap = distance(position_of(beacon), pane.camera);
            if (beacon.charge < full_charge)
                point_at(position_of(beacon), colour_of(beacon), std::clamp(40 - gap / 100, 14.0, 32.0),
                         true);
        }
        return;
    }
    for (const bool wants_boss : {true, false}) {
        const auto point_at_robot = [&](Vec2 place, RobotKind kind) {
            if ((kind == RobotKind::sentinel) == wants_boss)
                point_at(place, colour_of(kind), wants_boss ? 34 : 16);
        };
        for (const RobotRow& robot : state.robots) point_at_robot(position_of(robot), robot.kind);
        for (const BlipRow& blip : state.view.rows<BlipRow>()) {
            // The middle of its square may be on the screen, though the robot is not.
            point_at_robot(pane.camera + (middle_of(blip) - pane.camera) * 2.0, blip.kind);
        }
    }
}

}  // namespace

void draw_pane(const Ui& ui, const SceneState& state, const Pane& pane, const Effects& effects,
               const Flashes& flashes) {
    Canvas& canvas = ui.canvas();
    canvas.set_transform(
        {pane.transform.origin + effects.shake_offset() * pane.transform.scale, pane.transform.scale},
        pane.box);
    draw_floor(canvas, state, pane, effects);
    draw_pads_and_pickups(canvas, state, ui.time_s());
    for (const BeaconRow& beacon : state.beacons)
        draw_beacon(canvas, beacon, state.tuning.beacon_radius, ui.time_s());
    draw_wreckage(canvas, state, ui.time_s());
    draw_robots(canvas, state, pane, flashes, false, ui.time_s());
    effects.draw(canvas);
    // A shot is drawn for up to a tick past its end, which the walls hide.
    draw_shots(canvas, state);
    draw_walls(canvas, state, pane);
    draw_robots(canvas, state, pane, flashes, true, ui.time_s());
    draw_alerts(canvas, state, ui.time_s());
    draw_drones(canvas, state, ui.time_s());
    // In a crowd, and blinking after a hit, a drone is easily lost.
    if (const SeatRow* own = state.seat(pane.seat); own != nullptr && own->health > 0)
        canvas.dashed_ring(pane.camera, state.tuning.drone_radius * 1.9, 4, ui.time_s(), 1.8,
                           solid(palette::white, 0.75));
    draw_arrows(canvas, state, pane);
    canvas.set_transform();
    if (state.panes.size() > 1)
        canvas.stroke(corners_of(pane.box), 2, solid(palette::side(pane.seat), 0.8), true);
}

}  // namespace periapsis::wave_defence
