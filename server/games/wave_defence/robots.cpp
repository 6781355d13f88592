#include "server/games/wave_defence/robots.h"

#include "server/games/wave_defence/drones.h"
#include "server/games/wave_defence/wreckage.h"

namespace periapsis::wave_defence {
namespace {

// The share of an overlap that is undone in a tick. More would make a crowd quiver.
constexpr double separation = 0.4;

int slots_for(const Dials& dials, RobotKind kind) {
    return kind == RobotKind::splitter ? std::max(1, static_cast<int>(dials.splinters)) : 1;
}

// The push on a robot from those that it overlaps. The smaller of two robots moves more.
Vec2 shove_on(const Run& run, const RobotGrid& grid, const Robot& robot) {
    Vec2 shove{};
    grid.for_each_near(robot.position, robot.radius, [&](int index) {
        const Robot& other = run.robots[index];
        const Vec2 away = robot.position - other.position;
        const double touching = robot.radius + other.radius;
        const double squared = dot(away, away);
        if (squared >= touching * touching || other.id == robot.id ||
            other.is_airborne() != robot.is_airborne())
            return;
        const double gap = std::sqrt(squared);
        Vec2 way = gap > 0 ? away / gap : heading(robot.id);
        // Robots that follow routes can meet head on, so each veers to the same side to pass.
        if (robot.has_mind && dot(robot.velocity, other.velocity) < 0) way += perpendicular(way) * 0.5;
        const double share =
            other.radius * other.radius / (other.radius * other.radius + robot.radius * robot.radius);
        shove += way * ((touching - gap) * share);
    });
    return at_most(shove * separation, robot.radius / 2);
}

void destroy(Run& run, Robot& robot, int seat) {
    robot.health = 0;
    emit_event(run, EventKind::destroyed, robot.position, static_cast<Cell>(robot.kind), seat);
    make_noise(run, {NoiseKind::blast, robot.position});
    scatter_wreckage(run, robot, seat);
    if (seat == nobody) return;
    const Dials& dials = *run.dials;
    Record& record = run.seats[seat].record;
    record.score += static_cast<int>(dials.robot(robot.kind).points);
    ++record.kills;
    if (!run.random.chance(dials.drop_chance)) return;
    run.pickups.push_back({run.next_pickup++, run.map->nearest_free_spot(robot.position, dials.pickup_radius),
                           static_cast<Power>(run.random.below(power_count)), after(run, dials.pickup_s)});
}

}  // namespace

double pace(const Run& run) {
    const Dials& dials = *run.dials;
    return dials.pace[static_cast<std::size_t>(run.difficulty)] *
           (1 + dials.pace_per_wave * (std::min<double>(run.wave, dials.pace_last_wave) - 1));
}

bool can_add_robot(const Run& run, RobotKind kind) {
    int places = slots_for(*run.dials, kind);
    for (const Robot& robot : run.robots) places += slots_for(*run.dials, robot.kind);
    for (const Pad& pad : run.pads) places += pad.coming ? slots_for(*run.dials, *pad.coming) : 0;
    return places <= run.dials->max_robots;
}

void add_robot(Run& run, RobotKind kind, Vec2 from, Vec2 offset) {
    const Dials& dials = *run.dials;
    const RobotDials& stats = dials.robot(kind);
    double health = stats.health;
    if (kind == RobotKind::sentinel) {
        health += dials.sentinel_health_step * std::max(0.0, std::floor(run.wave / dials.sentinel_every) - 1);
    } else {
        constexpr double most = 1e6;
        health *= std::min(most, std::pow(1 + dials.toughness_per_wave,
                                          std::max(0.0, run.wave - dials.toughness_after_wave)));
    }
    const Vec2 position = run.map->slide(run.map->slide(from, {}, stats.radius), offset, stats.radius);
    run.robots.push_back({.id = run.next_robot++,
                          .kind = kind,
                          .position = position,
                          .radius = stats.radius,
                          .facing = angle_of(run.map->size() / 2.0 - position),
                          .health = health,
                          .full_health = health,
                          .spin = run.random.chance(0.5) ? 1.0 : -1.0,
                          // Random, so that robots that spawn together do not fire together.
                          .ready_at = after(run, run.random.between(0.5, 1.5)),
                          .has_mind = run.ai_mode != AiMode::classic});
}

void stop_robots(Run& run) {
    for (Robot& robot : run.robots) {
        robot.velocity = {};
        robot.tell = Tell::none;
        robot.radius = run.dials->robot(robot.kind).radius;
    }
}

void move_robots(Run& run, const RobotGrid& grid) {
    // Every push is computed before any robot moves, so that their order does not matter.
    thread_local std::vector<Vec2> travels;
    travels.clear();
    for (const Robot& robot : run.robots) {
        const bool holds_line =
            robot.is_committed() || (robot.is_airborne() && is_lead(run.ai.leases, robot.id));
        travels.push_back(robot.velocity * tick_s + (holds_line ? Vec2(0) : shove_on(run, grid, robot)));
    }
    for (std::size_t index = 0; index < run.robots.size(); ++index) {
        Robot& robot = run.robots[index];
        const Vec2 free = robot.position + travels[index];
        if (robot.is_airborne()) {
            robot.position = glm::clamp(free, Vec2(robot.radius), run.map->size() - robot.radius);
            continue;
        }
        robot.position = run.map->slide(robot.position, travels[index], robot.radius);
        // A wall that blocks most of a move ends a dash, and reverses a shooter's circling.
        if (dot(free - robot.position, robot.velocity) <= 0.5 * dot(robot.velocity, robot.velocity) * tick_s)
            continue;
        robot.spin = -robot.spin;
        if (robot.kind == RobotKind::dasher && robot.tell == Tell::attacking) robot.tell_until = run.tick;
    }
}

void ram_drones(Run& run, const RobotGrid& grid) {
    const Dials& dials = *run.dials;
    for (int seat = 0; seat < seat_count; ++seat) {
        Drone& drone = run.seats[seat].drone;
        grid.for_each_near(drone.position, dials.drone_radius, [&](int index) {
            Robot& robot = run.robots[index];
            const double overlap =
                robot.radius + dials.drone_radius - distance(robot.position, drone.position);
            if (!drone.alive || robot.health <= 0 || overlap <= 0 || robot.is_airborne()) return;
            if (drone.has(Power::shield, run.tick) && robot.radius <= dials.ram_radius)
                return destroy(run, robot, seat);
            // A landed Stomper only blocks. Its damage came with the stomp.
            if (robot.kind != RobotKind::stomper) hurt_drone(run, seat);
            if (robot.kind == RobotKind::chaser || robot.kind == RobotKind::splinter)
                return destroy(run, robot, nobody);
            drone.position = run.map->slide(drone.position, unit(drone.position - robot.position) * overlap,
                                            dials.drone_radius);
        });
    }
}

void damage_robot(Run& run, Robot& robot, double damage, int seat) {
    // A tolerance, so that fractional hits that add up to the robot's health destroy it.
    constexpr double rounding = 1e-9;
    robot.health -= damage;
    if (robot.health < rounding) destroy(run, robot, seat);
}

void remove_destroyed(Run& run) {
    const auto splinters = static_cast<int>(run.dials->splinters);
    for (std::size_t index = 0; index < run.robots.size(); ++index) {
        if (run.robots[index].health > 0 || run.robots[index].kind != RobotKind::splitter) continue;
        const Robot splitter = run.robots[index];
        for (int splinter = 0; splinter < splinters; ++splinter) {
            add_robot(
                run, RobotKind::splinter, splitter.position,
                heading(splitter.facing + pi + full_turn * splinter / splinters) * splitter.radius * 0.6);
        }
    }
    std::erase_if(run.robots, [](const Robot& robot) { return robot.health <= 0; });
}

}  // namespace periapsis::wave_defence
