#include "server/games/wave_defence/attacks.h"

#include "server/games/wave_defence/drones.h"
#include "server/games/wave_defence/steering.h"

namespace periapsis::wave_defence {
namespace {

// It lands to block only this far from any drone that it knows of.
constexpr double landing_clearance = 150;
// How fast its legs spread, units/s.
constexpr double spread_rate = 120;

// Flies to the goal as fast as it can while still able to stop there, or with `passes`, without slowing.
void fly_to(const Run& run, Robot& stomper, Vec2 goal, double speed, bool passes) {
    const double thrust = run.dials->stomper_thrust;
    const Vec2 towards = goal - stomper.position;
    if (!passes) speed = std::min({speed, std::sqrt(1.8 * thrust * length(towards)), 6 * length(towards)});
    const Vec2 change = at_most(unit(towards) * speed - stomper.velocity, thrust * tick_s);
    drive(run, stomper, stomper.velocity + change, std::nullopt);
}

Vec2 stopping_place(const Run& run, const Robot& stomper) {
    return stomper.position +
           stomper.velocity * (length(stomper.velocity) / (1.8 * run.dials->stomper_thrust));
}

void fold_if_over_quarry(Run& run, Robot& stomper, const Mind& mind) {
    const Dials& dials = *run.dials;
    const Tick now = run.ai.clock;
    const Contact* quarry = quarry_of(mind.knowledge, dials, stomper.position, now);
    if (quarry == nullptr || !mind.knowledge.sees(*quarry) || run.ai.leases[quarry->seat].lead != stomper.id)
        return;
    if (run.tick < stomper.ready_at || mind.is_withdrawing(now)) return;
    const Vec2 expected = along_track(*quarry, *run.map, dials, now, dials.fold_s + dials.drop_s);
    const Vec2 mark = run.map->nearest_free_spot(expected, stomper.radius);
    // The distance that it can cover, from rest to rest, while it folds.
    const double reach = dials.stomper_thrust * std::pow(dials.fold_s / 2, 2);
    if (distance(stopping_place(run, stomper), mark) > reach) return;
    stomper.mark = mark;
    stomper.target = quarry->seat;
    stomper.tell = Tell::charging;
    stomper.tell_until = after(run, dials.fold_s);
}

void land_if_at_block(const Run& run, Robot& stomper, const Mind& mind) {
    if (mind.plan.kind != Manoeuvre::block || !mind.plan.arrived_at || mind.plan.is_done) return;
    const Contact* quarry = quarry_of(mind.knowledge, *run.dials, stomper.position, run.ai.clock);
    if (quarry != nullptr && distance(quarry->position, stomper.position) < landing_clearance) return;
    if (length(stomper.velocity) > tile_units || !run.map->fits_at(stomper.position, max_body_radius)) return;
    stomper.tell = Tell::blocking;
    stomper.tell_until = after(run, run.dials->block_s);
    stomper.velocity = {};
}

void stomp(Run& run, Robot& stomper) {
    const Dials& dials = *run.dials;
    stomper.position = stomper.mark;
    stomper.velocity = {};
    stomper.tell = Tell::landed;
    stomper.tell_until = after(run, dials.landed_s);
    stomper.ready_at = after(run, dials.landed_s + dials.stomp_rest_s);
    emit_event(run, EventKind::stomp, stomper.mark);
    make_noise(run, {NoiseKind::impact, stomper.mark});
    for (int seat = 0; seat < seat_count; ++seat) {
        const Vec2 place = run.seats[seat].drone.position;
        if (distance(place, stomper.mark) <= dials.stomp_radius &&
            run.map->has_line_of_sight(stomper.mark, place))
            hurt_drone(run, seat, static_cast<int>(dials.stomp_damage));
    }
}

}  // namespace

void run_stomper(Run& run, Robot& stomper, const Mind& mind, double speed) {
    const bool is_due = run.tick >= stomper.tell_until;
    switch (stomper.tell) {
        case Tell::none: {
            const Manoeuvre kind = mind.plan.kind;
            const bool passes = kind == Manoeuvre::patrol || kind == Manoeuvre::search_branch ||
                                kind == Manoeuvre::search_track;
            const bool hovers = mind.plan.route.is_empty() || (passes && mind.plan.is_done);
            fly_to(run, stomper, hovers ? stopping_place(run, stomper) : mind.plan.route.goal(), speed,
                   passes && !hovers);
            fold_if_over_quarry(run, stomper, mind);
            if (stomper.tell == Tell::none) land_if_at_block(run, stomper, mind);
            return;
        }
        case Tell::charging:
            if (is_due) {
                stomper.tell = Tell::attacking;
                stomper.tell_until = after(run, run.dials->drop_s);
            }
            return fly_to(run, stomper, stomper.mark, speed, false);
        case Tell::attacking:
            return is_due ? stomp(run, stomper) : fly_to(run, stomper, stomper.mark, speed, false);
        case Tell::blocking:
            stomper.radius = std::min(max_body_radius, stomper.radius + spread_rate * tick_s);
            [[fallthrough]];
        case Tell::landed:
            if (!is_due) return;
            stomper.tell = Tell::none;
            stomper.radius = run.dials->robot(RobotKind::stomper).radius;
    }
}

}  // namespace periapsis::wave_defence
