#include "server/games/wave_defence/wreckage.h"

#include "server/games/wave_defence/drones.h"
#include "server/games/wave_defence/robots.h"

namespace periapsis::wave_defence {
namespace {

constexpr double radius_per_piece = 5;
// A slower piece stops, since it would look still while it could yet do damage.
constexpr double least_speed = 50;

// Returns whether the piece hit anything. It is passed by value, since destroying a robot adds to the list.
bool strike(Run& run, const RobotGrid& grid, Wreck piece) {
    const Dials& dials = *run.dials;
    for (int seat = 0; seat < seat_count; ++seat) {
        const Drone& drone = run.seats[seat].drone;
        if (!drone.alive ||
            distance(drone.position, piece.position) > dials.drone_radius + dials.wreck_radius)
            continue;
        hurt_drone(run, seat);
        return true;
    }
    bool has_struck = false;
    grid.for_each_near(piece.position, dials.wreck_radius, [&](int index) {
        Robot& robot = run.robots[index];
        const bool is_dropping =
            robot.kind == RobotKind::stomper && (robot.tell == Tell::attacking || robot.tell == Tell::landed);
        if (has_struck || is_dropping || robot.health <= 0 ||
            distance(robot.position, piece.position) > robot.radius + dials.wreck_radius)
            return;
        has_struck = true;
        damage_robot(run, robot, dials.wreck_damage, piece.seat);
    });
    return has_struck;
}

}  // namespace

void scatter_wreckage(Run& run, const Robot& robot, int seat) {
    const Dials& dials = *run.dials;
    const double radius = dials.robot(robot.kind).radius;
    if (run.ai_mode == AiMode::classic || radius < dials.wreck_from_radius) return;
    const auto pieces = static_cast<int>(radius / radius_per_piece);
    const Vec2 place = run.map->nearest_free_spot(robot.position, dials.wreck_radius);
    for (int piece = 0; piece < pieces && run.wreckage.size() < max_wrecks; ++piece) {
        const Vec2 way = heading(full_turn * (piece + run.random.between(0, 0.8)) / pieces);
        run.wreckage.push_back({run.next_wreck++, robot.kind, seat, place,
                                way * dials.wreck_speed * run.random.between(0.65, 1)});
    }
}

void slide_wreckage(Run& run, const RobotGrid& grid) {
    const Dials& dials = *run.dials;
    for (std::size_t index = 0, count = run.wreckage.size(); index < count; ++index) {
        Wreck& piece = run.wreckage[index];
        if (piece.fades_at != 0) continue;
        const Vec2 before = piece.position;
        piece.position = run.map->slide(before, piece.velocity * tick_s, dials.wreck_radius);
        // A wall absorbs the part of the velocity that points into it.
        piece.velocity = (piece.position - before) / tick_s;
        piece.velocity -= at_most(piece.velocity, dials.wreck_braking * tick_s);
        if (length(piece.velocity) >= least_speed && !strike(run, grid, piece)) continue;
        run.wreckage[index].velocity = {};
        run.wreckage[index].fades_at = after(run, dials.wreck_fade_s);
    }
    std::erase_if(run.wreckage,
                  [&run](const Wreck& piece) { return piece.fades_at != 0 && run.tick >= piece.fades_at; });
}

}  // namespace periapsis::wave_defence
