#include "server/games/wave_defence/game.h"

#include "server/games/state_hash.h"

namespace periapsis::wave_defence {
namespace {

void hash_record(StateHash& hash, const Record& record) {
    hash.add(record.in_run, record.health, record.score, record.kills, record.upgrades);
}

void hash_drone(StateHash& hash, const Drone& drone) {
    hash.add(drone.alive, drone.spawn_count, drone.position, drone.velocity, drone.aim, drone.cooldown_s,
             drone.protected_until, drone.power_until, drone.boost_until, drone.boost_ready_at);
}

void hash_pilot(StateHash& hash, const Pilot& pilot) {
    hash.add(pilot.course, pilot.manoeuvres, pilot.aim_error, pilot.ticks_without_target, pilot.beacon);
    hash.add(pilot.route.ahead());
    hash.add(pilot.revision, pilot.asked_about, pilot.asked_about_place, pilot.asks_at, pilot.advised_goal,
             pilot.advised_until, pilot.tasks.size());
    for (const Task& task : pilot.tasks) hash.add(task.goal);
}

void hash_seats(StateHash& hash, const Run& run) {
    for (int number = 0; number < seat_count; ++number) {
        const Seat& seat = run.seats[number];
        if (seat.use == SeatSetup::Use::off && !seat.record.in_run) continue;
        hash.add(number, seat.use, seat.waits, seat.occupant != 0, seat.offer, seat.autoplay);
        hash_record(hash, seat.record);
        hash_record(hash, run.records_at_wave_start[number]);
        hash_drone(hash, seat.drone);
        hash_pilot(hash, seat.pilot);
        const Lease& lease = run.ai.leases[number];
        hash.add(lease.lead, lease.until, lease.gap);
    }
}

void hash_robots(StateHash& hash, const Run& run) {
    hash.add(run.wave_size, run.sent, run.sentinel_is_due, run.spawn_credit, run.pads.size());
    for (const Pad& pad : run.pads) hash.add(pad.coming, pad.opens_at);
    hash.add(run.next_robot, run.robots.size());
    for (const Robot& robot : run.robots) {
        hash.add(robot.id, robot.kind, robot.position, robot.velocity, robot.radius, robot.facing,
                 robot.health, robot.full_health, robot.target, robot.sees_target, robot.spin, robot.tell,
                 robot.tell_until, robot.ready_at, robot.line, robot.attacks, robot.mark, robot.escorted,
                 robot.is_guard, robot.has_mind);
    }
}

void hash_flight(StateHash& hash, const Flight& flight) {
    hash.add(flight.origin, flight.direction, flight.angle, flight.speed, flight.since, flight.reach,
             flight.wall_normal);
}

void hash_shots(StateHash& hash, const Run& run) {
    hash.add(run.next_bullet, run.bullets.size());
    for (const Bullet& bullet : run.bullets) {
        hash.add(bullet.id, bullet.seat, bullet.damage, bullet.ricochets, bullet.piercing, bullet.hits,
                 bullet.robots_hit, bullet.spent);
        hash_flight(hash, bullet.flight);
    }
    hash.add(run.next_bolt, run.bolts.size());
    for (const Bolt& bolt : run.bolts) {
        hash.add(bolt.id, bolt.spent);
        hash_flight(hash, bolt.flight);
    }
}

void hash_pickups_and_wreckage(StateHash& hash, const Run& run) {
    hash.add(run.next_pickup, run.pickups.size());
    for (const Pickup& pickup : run.pickups)
        hash.add(pickup.id, pickup.position, pickup.power, pickup.expires_at);
    hash.add(run.next_wreck, run.wreckage.size());
    for (const Wreck& wreck : run.wreckage)
        hash.add(wreck.id, wreck.kind, wreck.seat, wreck.position, wreck.velocity, wreck.fades_at);
}

void hash_contact(StateHash& hash, const Contact& contact) {
    hash.add(contact.seat, contact.position, contact.velocity, contact.seen_at, contact.source,
             contact.is_down);
}

void hash_knowledge(StateHash& hash, const Knowledge& knowledge) {
    // A contact includes its seat, so empty slots are skipped, and the hash does not depend on the seat
    // limit.
    for (const std::optional<Contact>& contact : knowledge.contacts) {
        if (contact) hash_contact(hash, *contact);
    }
    hash.add(knowledge.in_sight);
    for (const std::optional<Sound>& sound : knowledge.sounds) {
        hash.add(sound.has_value());
        if (sound) hash.add(sound->kind, sound->is_friendly, sound->heard_at, sound->place);
    }
}

void hash_plans(StateHash& hash, const Mind& mind) {
    const Plan& plan = mind.plan;
    hash.add(plan.kind, plan.chooser, plan.aimed_at, plan.arrived_at, plan.is_done);
    hash.add(plan.route.ahead());
    hash.add(mind.chosen, mind.candidates.size());
    for (const Candidate& candidate : mind.candidates) {
        const Facts& facts = candidate.facts;
        hash.add(candidate.kind, candidate.score, candidate.is_current, facts.travel, facts.gap,
                 facts.is_hidden, facts.support);
        hash.add(candidate.route.ahead());
    }
    const PlanInputs& plan_inputs = mind.plan_inputs;
    hash.add(plan_inputs.alert, plan_inputs.sees, plan_inputs.role, plan_inputs.sound,
             plan_inputs.quarry.has_value());
    if (plan_inputs.quarry) hash_contact(hash, *plan_inputs.quarry);
}

void hash_mind(StateHash& hash, const Mind& mind) {
    hash.add(mind.id, mind.noise, mind.patrol_rng, mind.post, mind.is_guard, mind.alert, mind.radios_at,
             mind.role, mind.slot, mind.revision, mind.planned_at, mind.reviews_at, mind.waits_since,
             mind.asked_revision, mind.waits_to_ask_since, mind.held_until, mind.has_checked_track,
             mind.investigated, mind.tactics_ready_at, mind.withdraws_until);
    hash_knowledge(hash, mind.knowledge);
    hash_plans(hash, mind);
    hash.add(mind.checked.count());
    for (std::size_t waypoint = 0; waypoint < mind.checked.size(); ++waypoint) {
        if (mind.checked[waypoint]) hash.add(waypoint);
    }
}

void hash_ai(StateHash& hash, const RobotAi& ai) {
    hash.add(ai.clock, ai.seed, ai.minds.size());
    for (const Mind& mind : ai.minds) hash_mind(hash, mind);
    hash.add(ai.noises.size());
    for (const Noise& noise : ai.noises) hash.add(noise.kind, noise.position, noise.loudness, noise.maker);
    hash.add(ai.reports.size());
    for (const Report& report : ai.reports) {
        hash.add(report.sent_from, report.arrives_at);
        hash_contact(hash, report.contact);
    }
}

void hash_mission(StateHash& hash, const Mission& mission) {
    hash.add(mission.seed, mission.taken, mission.fight_ticks, mission.saved_robots, mission.had_sentinel,
             mission.beacons.size());
    for (const Beacon& beacon : mission.beacons)
        hash.add(beacon.position, beacon.charged_ticks, beacon.is_charging, beacon.is_blue);
}

}  // namespace

// The map is left out, since the layout or the maze's seed decides it. So are the flow fields and the route
// search: they are caches, whose effects show in where robots go, and so can be optimised without changing
// the hash.
std::uint64_t hash_of(const Run& run) {
    StateHash hash;
    hash.add(run.difficulty, run.mode, run.ai_mode, run.is_advised, run.start_wave, run.used_autoplay,
             run.first_layout, run.random, run.tick, run.wave, run.stage, run.stage_ticks);
    hash_seats(hash, run);
    hash_robots(hash, run);
    hash_shots(hash, run);
    hash_pickups_and_wreckage(hash, run);
    hash_ai(hash, run.ai);
    hash_mission(hash, run.mission);
    return hash.value();
}

}  // namespace periapsis::wave_defence
