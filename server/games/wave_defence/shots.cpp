#include "server/games/wave_defence/shots.h"

#include "server/games/wave_defence/drones.h"
#include "server/games/wave_defence/robots.h"

namespace periapsis::wave_defence {
namespace {

// A ricochet starts this far off the wall, so that it is in a free tile.
constexpr double wall_gap = 0.01;
constexpr double bolt_range = 1500;

// The first robot that the move touches and the bullet has not hit yet, if any.
Robot* first_hit(Run& run, const RobotGrid& grid, const Bullet& bullet, Vec2 from, Vec2 travel) {
    Robot* first = nullptr;
    double earliest = 2;
    const double radius = run.dials->bullet_radius;
    const std::span hit_before(bullet.robots_hit.data(), bullet.hits);
    grid.for_each_near(from + travel / 2.0, radius + bullet.flight.speed * tick_s / 2, [&](int index) {
        Robot& robot = run.robots[index];
        const auto share = first_touch(from - robot.position, travel, robot.radius + radius);
        if (!share || *share >= earliest || robot.health <= 0 || std::ranges::count(hit_before, robot.id) > 0)
            return;
        earliest = *share;
        first = &robot;
    });
    return first;
}

void fly_bullet(Run& run, const RobotGrid& grid, Bullet& bullet) {
    Flight& flight = bullet.flight;
    const Vec2 from = flight.position(run.tick - 1);
    const Vec2 to = flight.position(run.tick);
    while (Robot* robot = first_hit(run, grid, bullet, from, to - from)) {
        damage_robot(run, *robot, bullet.damage, bullet.seat);
        bullet.robots_hit[bullet.hits++] = robot->id;
        bullet.spent = bullet.hits > bullet.piercing;
        if (bullet.spent) return;
    }
    if (flight.flown(run.tick) < flight.reach) return;
    if (flight.wall_normal != Vec2(0)) make_noise(run, {NoiseKind::impact, to + flight.wall_normal});
    bullet.spent = flight.wall_normal == Vec2(0) || bullet.ricochets-- == 0;
    if (bullet.spent) return;
    flight = launch(run, to + flight.wall_normal * wall_gap,
                    angle_of(glm::reflect(flight.direction, flight.wall_normal)), flight.speed,
                    run.dials->bullet_range / 2);
}

}  // namespace

Flight launch(const Run& run, Vec2 origin, double angle, double speed, double range) {
    const Vec2 direction = heading(angle);
    const Map::Hit hit = run.map->cast(origin, direction, range);
    return {origin, direction, angle, speed, run.tick, hit.distance, hit.normal};
}

void fire_bolt(Run& run, Vec2 origin, double angle) {
    if (run.bolts.size() == max_bolts) return;
    run.bolts.push_back({run.next_bolt++, launch(run, origin, angle, run.dials->bolt_speed, bolt_range)});
}

void fly_bullets(Run& run, const RobotGrid& grid) {
    for (Bullet& bullet : run.bullets) {
        if (bullet.flight.since != run.tick) fly_bullet(run, grid, bullet);
    }
    std::erase_if(run.bullets, [](const Bullet& bullet) { return bullet.spent; });
}

void fly_bolts(Run& run) {
    const double touching = run.dials->bolt_radius + run.dials->drone_radius;
    for (Bolt& bolt : run.bolts) {
        if (bolt.flight.since == run.tick) continue;
        const Vec2 from = bolt.flight.position(run.tick - 1);
        const Vec2 travel = bolt.flight.position(run.tick) - from;
        bolt.spent = bolt.flight.flown(run.tick) == bolt.flight.reach;
        for (int seat = 0; seat < seat_count; ++seat) {
            const Drone& drone = run.seats[seat].drone;
            if (!drone.alive || !first_touch(from - drone.position, travel, touching)) continue;
            hurt_drone(run, seat);
            bolt.spent = true;
            break;
        }
    }
    std::erase_if(run.bolts, [](const Bolt& bolt) { return bolt.spent; });
}

}  // namespace periapsis::wave_defence
