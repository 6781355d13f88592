#include "server/games/wave_defence/attacks.h"

#include "server/games/wave_defence/robots.h"
#include "server/games/wave_defence/shots.h"

namespace periapsis::wave_defence {
namespace {

// Robots look, and the field is rebuilt, ten times a second.
constexpr Tick look_ticks = ticks_per_second / 10;
constexpr double turn_rate = 9;
// A shooter that is this far from its circle heads for it at 45°.
constexpr double circling_slack = 60;

enum class SentinelAttack { ring, spiral, robots };

SentinelAttack attack_of(const Robot& sentinel) {
    return static_cast<SentinelAttack>(sentinel.attacks % 3);
}

Tick after(const Run& run, double seconds) {
    return run.tick + to_ticks(seconds);
}

bool is_wide(const Robot& robot) {
    return robot.radius > 0.7 * tile_units;
}

void rebuild_fields(Run& run) {
    const auto rebuild = [&run](FlowField& field, double radius) {
        std::array<int, seat_count> tiles{};
        std::size_t count = 0;
        for (const Seat& seat : run.seats) {
            if (seat.drone.alive)
                tiles[count++] = run.map->tile_at(run.map->slide(seat.drone.position, {}, radius));
        }
        field.rebuild(*run.map, std::span(tiles).first(count));
    };
    rebuild(run.field, run.dials->drone_radius);
    if (std::ranges::any_of(run.robots, is_wide)) rebuild(run.wide_field, max_body_radius);
}

// It goes for the nearest drone that it can see. With none in sight, the field leads it.
void look(const Run& run, Robot& robot) {
    robot.target = nearest_drone(run, robot.position);
    robot.sees_target = false;
    double nearest = 0;
    for (int seat = 0; seat < seat_count; ++seat) {
        const Drone& drone = run.seats[seat].drone;
        const double gap = distance(drone.position, robot.position);
        if (!drone.alive || (robot.sees_target && gap >= nearest)) continue;
        if (!run.map->has_line_of_sight(robot.position, drone.position)) continue;
        robot.target = seat;
        robot.sees_target = true;
        nearest = gap;
    }
}

Vec2 course(const Run& run, const Robot& robot, const Drone& drone) {
    if (!robot.sees_target)
        return (is_wide(robot) ? run.wide_field : run.field).direction(*run.map, robot.position);
    const Dials& dials = *run.dials;
    const double gap = distance(robot.position, drone.position);
    const Vec2 towards = unit(drone.position - robot.position);
    switch (robot.kind) {
        case RobotKind::shooter:
            return unit(towards * ((gap - dials.shooter_distance) / circling_slack) +
                        perpendicular(towards) * robot.spin);
        case RobotKind::tank: return gap > dials.tank_distance ? towards : Vec2(0);
        case RobotKind::sentinel: return gap > dials.sentinel_distance ? towards : Vec2(0);
        default: return towards;
    }
}

void begin_attack(const Run& run, Robot& robot, const Drone& drone) {
    const Dials& dials = *run.dials;
    const bool is_dasher = robot.kind == RobotKind::dasher;
    if (is_dasher && distance(robot.position, drone.position) > dials.dash_speed * dials.dash_s) return;
    if (!is_in_sight(run, drone, robot.position)) return;
    robot.tell = Tell::charging;
    robot.tell_until = after(run, is_dasher ? dials.dash_warning_s : dials.charge_s);
    robot.line = angle_of(drone.position - robot.position);
    const double period_s = is_dasher                       ? dials.dash_period_s
                            : robot.kind == RobotKind::tank ? dials.tank_period_s
                                                            : dials.shooter_period_s;
    robot.ready_at = after(run, period_s / pace(run));
}

void end_attack(const Run& run, Robot& robot) {
    robot.tell = Tell::none;
    ++robot.attacks;
    if (robot.kind == RobotKind::sentinel)
        robot.ready_at = after(run, run.dials->sentinel_rest_s / pace(run));
}

void keep_attacking(const Run& run, Robot& robot, double seconds) {
    robot.tell = Tell::attacking;
    robot.tell_until = after(run, seconds);
}

// Gives how many robots it lets out.
int release_attack(Run& run, Robot& robot, const Drone& drone) {
    const Dials& dials = *run.dials;
    int robots = 0;
    if (robot.kind == RobotKind::dasher) {
        keep_attacking(run, robot, dials.dash_s);
        return 0;
    }
    if (robot.kind != RobotKind::sentinel) {
        const double angle = angle_of(aim_point(run, robot.position, drone) - robot.position);
        // A drone that has taken cover during the charge is not fired at.
        const bool fires = run.map->has_line_of_sight(robot.position, drone.position);
        const int fan = robot.kind == RobotKind::tank ? 1 : 0;
        for (int ray = -fan; fires && ray <= fan; ++ray) {
            fire_bolt(run, robot.position, angle + ray * radians(dials.tank_fan_degrees));
        }
    } else if (attack_of(robot) == SentinelAttack::spiral) {
        keep_attacking(run, robot, dials.sentinel_spiral_s);
        return 0;
    } else if (attack_of(robot) == SentinelAttack::ring) {
        for (int bolt = 0; bolt < dials.sentinel_ring_bolts; ++bolt) {
            fire_bolt(run, robot.position, robot.line + full_turn * bolt / dials.sentinel_ring_bolts);
        }
    } else {
        robots = static_cast<int>(dials.sentinel_robots);
    }
    end_attack(run, robot);
    return robots;
}

void stream_spiral(Run& run, Robot& sentinel) {
    if ((sentinel.tell_until - run.tick) % to_ticks(1 / run.dials->sentinel_spiral_rate) != 0) return;
    fire_bolt(run, sentinel.position, sentinel.line);
    fire_bolt(run, sentinel.position, sentinel.line + pi);
    sentinel.line += radians(run.dials->sentinel_spiral_degrees);
}

bool is_armed(RobotKind kind) {
    return kind != RobotKind::chaser && kind != RobotKind::splitter && kind != RobotKind::splinter;
}

// Gives how many robots it lets out.
int run_attack(Run& run, Robot& robot, const Drone& drone) {
    if (robot.tell == Tell::charging)
        return run.tick >= robot.tell_until ? release_attack(run, robot, drone) : 0;
    if (robot.tell == Tell::none) {
        if (robot.sees_target && run.tick >= robot.ready_at) begin_attack(run, robot, drone);
    } else if (run.tick >= robot.tell_until) {
        end_attack(run, robot);
    } else if (robot.kind == RobotKind::sentinel) {
        stream_spiral(run, robot);
    }
    return 0;
}

void drive(const Run& run, Robot& robot, const Drone& drone, double wave_pace) {
    Vec2 looks_along = robot.velocity =
        course(run, robot, drone) * (run.dials->robot(robot.kind).speed * wave_pace);
    if (robot.kind == RobotKind::dasher && robot.tell != Tell::none) {
        looks_along = heading(robot.line);
        robot.velocity = looks_along * (robot.tell == Tell::attacking ? run.dials->dash_speed : 0);
    } else if (robot.sees_target) {
        looks_along = drone.position - robot.position;
    }
    // Facing is only for show, so it is worked out on every third tick.
    if ((run.tick + robot.id) % 3 == 0)
        robot.facing = turn_towards(robot.facing, angle_of(looks_along), 3 * turn_rate * tick_s);
}

}  // namespace

Vec2 aim_point(const Run& run, Vec2 from, const Drone& drone) {
    const Dials& dials = *run.dials;
    const double learned =
        (run.wave - dials.lead_from_wave) / std::max(1.0, dials.lead_full_wave - dials.lead_from_wave);
    const double lead = dials.lead * std::clamp(learned, 0.0, 1.0) +
                        (run.difficulty == Difficulty::hard ? dials.hard_lead : 0);
    return drone.position + drone.velocity * (lead * distance(from, drone.position) / dials.bolt_speed);
}

void steer_robots(Run& run) {
    if (run.robots.empty() || nearest_drone(run, {}) == nobody) return;
    // One that has just come has not looked yet, and may be the first to need a field.
    if (run.tick % look_ticks == 0 || run.robots.back().target == nobody) rebuild_fields(run);
    const double wave_pace = pace(run);
    for (std::size_t index = 0, count = run.robots.size(); index < count; ++index) {
        Robot& robot = run.robots[index];
        if (robot.target == nobody || !run.seats[robot.target].drone.alive ||
            (run.tick + robot.id) % look_ticks == 0) {
            look(run, robot);
        }
        const Drone& drone = run.seats[robot.target].drone;
        const int let_out = is_armed(robot.kind) ? run_attack(run, robot, drone) : 0;
        drive(run, robot, drone, wave_pace);
        for (int added = 0; added < let_out && has_room_for(run, RobotKind::chaser); ++added) {
            const Robot& sentinel = run.robots[index];
            add_robot(run, RobotKind::chaser, sentinel.position,
                      heading(sentinel.line + full_turn * added / let_out) * sentinel.radius);
        }
    }
}

}  // namespace periapsis::wave_defence
