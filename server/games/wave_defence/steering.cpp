#include "server/games/wave_defence/steering.h"

#include "server/games/wave_defence/attacks.h"
#include "server/games/wave_defence/robots.h"

namespace periapsis::wave_defence {
namespace {

// Robots look, and the field is rebuilt, ten times a second.
constexpr Tick look_ticks = ticks_per_second / 10;
constexpr double turn_rate = 9;
// A shooter that is this far from its circle heads for it at 45°.
constexpr double circling_slack = 60;

bool needs_wide_field(const Robot& robot) {
    return !robot.has_mind && robot.radius > 0.7 * tile_units;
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
    if (std::ranges::any_of(run.robots, needs_wide_field)) rebuild(run.wide_field, max_body_radius);
}

// Targets the nearest visible drone. With none in sight, the robot follows the flow field.
void find_target(const Run& run, Robot& robot) {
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

}  // namespace

Vec2 fighting_course(const Dials& dials, const Robot& robot, Vec2 target) {
    const double gap = distance(robot.position, target);
    const Vec2 towards = unit(target - robot.position);
    switch (robot.kind) {
        case RobotKind::shooter:
            return unit(towards * ((gap - dials.shooter_distance) / circling_slack) +
                        perpendicular(towards) * robot.spin);
        case RobotKind::tank: return gap > dials.tank_distance ? towards : Vec2(0);
        case RobotKind::sentinel: return gap > dials.sentinel_distance ? towards : Vec2(0);
        default: return towards;
    }
}

void drive(const Run& run, Robot& robot, Vec2 velocity, std::optional<Vec2> watched) {
    robot.velocity = velocity;
    Vec2 looks_along = watched ? *watched - robot.position : velocity;
    if (robot.kind == RobotKind::dasher && robot.tell != Tell::none) {
        looks_along = heading(robot.line);
        robot.velocity = looks_along * (robot.tell == Tell::attacking ? run.dials->dash_speed : 0);
    }
    // Facing is only for show, so it is worked out on every third tick.
    if ((run.tick + robot.id) % 3 == 0 && looks_along != Vec2(0))
        robot.facing = turn_towards(robot.facing, angle_of(looks_along), 3 * turn_rate * tick_s);
}

void steer_classic_robots(Run& run) {
    if (run.ai_mode != AiMode::classic || nearest_drone(run, {}) == nobody) return;
    const double wave_pace = pace(run);
    bool has_fields = false;
    for (std::size_t index = 0, count = run.robots.size(); index < count; ++index) {
        Robot& robot = run.robots[index];
        if (robot.has_mind) continue;
        // A robot that has just spawned has no target yet, and may be the first to need a field.
        if ((run.tick % look_ticks == 0 || robot.target == nobody) && !std::exchange(has_fields, true))
            rebuild_fields(run);
        if (robot.target == nobody || !run.seats[robot.target].drone.alive ||
            (run.tick + robot.id) % look_ticks == 0) {
            find_target(run, robot);
        }
        run_weapon(run, index, true);

        Robot& steered = run.robots[index];
        const Vec2 target = run.seats[steered.target].drone.position;
        FlowField& field = needs_wide_field(steered) ? run.wide_field : run.field;
        const Vec2 course = steered.sees_target ? fighting_course(*run.dials, steered, target)
                                                : field.direction(steered.position);
        drive(run, steered, course * (run.dials->robot(steered.kind).speed * wave_pace),
              steered.sees_target ? std::optional(target) : std::nullopt);
    }
}

}  // namespace periapsis::wave_defence
