#include "server/games/wave_defence/pilot.h"

#include <limits>

#include "server/games/wave_defence/drones.h"

namespace periapsis::wave_defence {
namespace {

constexpr int escapes = 8;
constexpr double margin = 6;
constexpr double never = std::numeric_limits<double>::infinity();

// Positions are relative to the drone. The hazard is harmful from now until `lasts_s`.
struct Hazard {
    Vec2 offset;
    Vec2 velocity;
    double radius = 0;
    double lasts_s = 0;
};

void gather_hazards(const Run& run, const Drone& drone, std::vector<Hazard>& hazards) {
    const Dials& dials = *run.dials;
    hazards.clear();
    const auto notice = [&](Vec2 position, Vec2 velocity, double radius, double lasts_s) {
        if (is_on_screen(drone.position, position))
            hazards.push_back({position - drone.position, velocity, radius + margin,
                               std::min(lasts_s, dials.pilot_guard_s)});
    };
    for (const Bolt& bolt : run.bolts) {
        const Flight& flight = bolt.flight;
        if ((run.tick - flight.since) * tick_s < dials.pilot_reaction_s) continue;
        notice(flight.position(run.tick), flight.direction * flight.speed,
               dials.bolt_radius + dials.drone_radius,
               (flight.reach - flight.flown(run.tick)) / flight.speed);
    }
    // A slowing piece is approximated by one at constant speed that slides a little further.
    for (const Wreck& piece : run.wreckage) {
        if (piece.fades_at != 0) continue;
        notice(piece.position, piece.velocity * 0.7, dials.wreck_radius + dials.drone_radius + margin,
               length(piece.velocity) / dials.wreck_braking);
    }
    for (const Robot& robot : run.robots) {
        if (!robot.is_airborne() || !robot.is_committed()) continue;
        const bool is_noticed = robot.tell == Tell::attacking || (robot.tell_until - run.tick) * tick_s <
                                                                     dials.fold_s - dials.pilot_reaction_s;
        if (is_noticed) notice(robot.mark, {}, dials.stomp_radius, dials.fold_s);
    }
}

// The time until the first hit, if the drone holds this move until a wall stops it.
double safe_for_s(const Run& run, const Seat& seat, std::span<const Hazard> hazards, Vec2 move) {
    const Vec2 velocity = move * top_speed(run, seat);
    const double speed = length(velocity);
    const double free =
        run.map->cast(seat.drone.position, unit(move), speed * run.dials->pilot_guard_s).distance;
    const double moving_s = speed > 0 ? std::max(0.0, free - run.dials->drone_radius) / speed : 0;
    double first_s = never;
    for (const Hazard& hazard : hazards) {
        const double leg_s = std::min(moving_s, hazard.lasts_s);
        const Vec2 travel = (hazard.velocity - velocity) * leg_s;
        // If the drone is already inside the hazard, rate the move by how far out it gets.
        if (length(hazard.offset) < hazard.radius) {
            const double out = length(hazard.offset + travel) / hazard.radius;
            if (out < 1 || dot(hazard.offset, travel) < 0)
                first_s = std::min(first_s, 0.1 * std::min(out, 1.0));
        } else if (const auto share = first_touch(hazard.offset, travel, hazard.radius)) {
            first_s = std::min(first_s, *share * leg_s);
        } else if (const auto later = first_touch(
                       hazard.offset + travel, hazard.velocity * (hazard.lasts_s - leg_s), hazard.radius)) {
            first_s = std::min(first_s, leg_s + *later * (hazard.lasts_s - leg_s));
        }
    }
    return first_s;
}

}  // namespace

Vec2 dodge_hazards(const Run& run, const Seat& seat, Vec2 move) {
    thread_local std::vector<Hazard> hazards;
    gather_hazards(run, seat.drone, hazards);
    if (hazards.empty()) return move;
    const auto merit = [&](Vec2 other) {
        return std::pair(safe_for_s(run, seat, hazards, other), -distance(other, move));
    };
    Vec2 best = move;
    auto best_merit = merit(move);
    if (best_merit.first == never) return move;
    const double first_angle = angle_of(move);
    for (int index = 0; index <= escapes; ++index) {
        const Vec2 other = index == escapes ? Vec2(0) : heading(first_angle + full_turn * index / escapes);
        if (const auto value = merit(other); value > best_merit)
            std::tie(best, best_merit) = std::pair(other, value);
    }
    return best;
}

}  // namespace periapsis::wave_defence
