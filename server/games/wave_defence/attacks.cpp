#include "server/games/wave_defence/attacks.h"

#include "server/games/wave_defence/robots.h"
#include "server/games/wave_defence/shots.h"

namespace periapsis::wave_defence {
namespace {

enum class SentinelAttack { ring, spiral, robots };

SentinelAttack attack_of(const Robot& sentinel) {
    return static_cast<SentinelAttack>(sentinel.attacks % 3);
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

// Returns how many robots the attack releases.
int release_attack(Run& run, Robot& robot, const Drone& drone) {
    const Dials& dials = *run.dials;
    int robots = 0;
    if (robot.kind == RobotKind::dasher) {
        keep_attacking(run, robot, dials.dash_s);
        return 0;
    }
    if (robot.kind != RobotKind::sentinel) {
        const double angle = angle_of(aim_point(run, robot.position, drone) - robot.position);
        // A drone that took cover during the charge is not fired at.
        const bool fires = drone.alive && run.map->has_line_of_sight(robot.position, drone.position);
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
    return !is_simple(kind) && kind != RobotKind::stomper;
}

// Returns how many robots the attack releases.
int run_attack(Run& run, Robot& robot, const Drone& drone, bool may_begin) {
    if (robot.tell == Tell::charging)
        return run.tick >= robot.tell_until ? release_attack(run, robot, drone) : 0;
    if (robot.tell == Tell::none) {
        if (may_begin && robot.sees_target && run.tick >= robot.ready_at) begin_attack(run, robot, drone);
    } else if (run.tick >= robot.tell_until) {
        end_attack(run, robot);
    } else if (robot.kind == RobotKind::sentinel) {
        stream_spiral(run, robot);
    }
    return 0;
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

void run_weapon(Run& run, std::size_t index, bool may_begin) {
    Robot& robot = run.robots[index];
    if (!is_armed(robot.kind) || robot.target == nobody) return;
    const std::size_t bolts = run.bolts.size();
    const int let_out = run_attack(run, robot, run.seats[robot.target].drone, may_begin);
    if (run.bolts.size() > bolts) make_noise(run, {NoiseKind::shot, robot.position, 1, robot.id});
    for (int added = 0; added < let_out && can_add_robot(run, RobotKind::chaser); ++added) {
        const Robot sentinel = run.robots[index];
        add_robot(run, RobotKind::chaser, sentinel.position,
                  heading(sentinel.line + full_turn * added / let_out) * sentinel.radius);
        run.robots.back().escorted = sentinel.id;
    }
}

}  // namespace periapsis::wave_defence
