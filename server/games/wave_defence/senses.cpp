#include "server/games/wave_defence/senses.h"

namespace periapsis::wave_defence {
namespace {

// A robot notes each kind of noise at most this often, since a gun fires faster than it could react.
constexpr Tick listening_gap_ticks = ticks_per_second / 2;

void look(Run& run, const Robot& robot, Mind& mind) {
    const Dials& dials = *run.dials;
    RobotAi& ai = run.ai;
    Knowledge& knowledge = mind.knowledge;
    forget_old(knowledge, dials, ai.clock);
    const SeatSet saw = std::exchange(knowledge.in_sight, 0);
    const bool may_radio = ai.clock >= mind.radios_at;
    for (int seat = 0; seat < seat_count; ++seat) {
        const Drone& drone = run.seats[seat].drone;
        // Only a robot that was watching a drone can tell that it has fallen.
        if ((!drone.alive && (saw >> seat & 1U) == 0) || !can_see(run, robot, drone)) continue;
        const Contact contact{seat, drone.position, drone.velocity, ai.clock, robot.id, !drone.alive};
        learn(knowledge, contact);
        if (drone.alive) knowledge.in_sight |= 1U << seat;
        if (drone.alive && !may_radio) continue;
        ai.reports.push_back({contact, robot.position, ai.clock + to_ticks(dials.radio_delay_s)});
        mind.radios_at = ai.clock + to_ticks(dials.radio_period_s);
    }
}

void deliver_reports(Run& run) {
    RobotAi& ai = run.ai;
    for (; !ai.reports.empty() && ai.reports.front().arrives_at <= ai.clock; ai.reports.pop_front()) {
        const Report& report = ai.reports.front();
        for (std::size_t index = 0; index < run.robots.size(); ++index) {
            if (distance(run.robots[index].position, report.sent_from) <= run.dials->radio_radius)
                learn(ai.minds[index].knowledge, report.contact);
        }
    }
}

// Each engine makes a noise once a second, with a loudness proportional to its speed.
void run_engines(Run& run) {
    const auto sample = [&run](Cell turn, Vec2 position, Vec2 velocity, Cell maker) {
        if ((run.ai.clock + turn) % ticks_per_second == 0 && velocity != Vec2(0))
            make_noise(run, {NoiseKind::engine, position, length(velocity) / run.dials->drone_speed, maker});
    };
    for (int seat = 0; seat < seat_count; ++seat) {
        const Drone& drone = run.seats[seat].drone;
        if (drone.alive) sample(seat * ticks_per_second / seat_count, drone.position, drone.velocity, nobody);
    }
    for (const Robot& robot : run.robots) sample(robot.id, robot.position, robot.velocity, robot.id);
}

void listen(const Run& run, const Noise& noise, const Robot& robot, Mind& mind) {
    const Dials& dials = *run.dials;
    const double earshot = dials.earshot[static_cast<std::size_t>(noise.kind)];
    const Vec2 towards = noise.position - robot.position;
    if (dot(towards, towards) > std::pow(earshot * noise.loudness, 2) || noise.maker == robot.id) return;
    const bool is_friendly = noise.maker != nobody;
    std::optional<Sound>& report = mind.knowledge.report_of(noise.kind, is_friendly);
    if (report && run.ai.clock - report->heard_at < listening_gap_ticks) return;
    const double passed = run.map->has_line_of_sight(robot.position, noise.position) ? 1 : dials.muffling;
    if (length(towards) > earshot * noise.loudness * passed) return;

    const double bearing =
        angle_of(towards) + radians(dials.bearing_noise_degrees) * mind.noise.between(-1, 1);
    // A muffled sound seems further off, but only by a fourth root. Any more, and luring robots would not
    // work in a maze.
    const double range =
        length(towards) / std::sqrt(std::sqrt(passed)) * (1 + dials.range_noise * mind.noise.between(-1, 1));
    report = {noise.kind, is_friendly, run.ai.clock, robot.position + heading(bearing) * range};
}

}  // namespace

bool can_see(const Run& run, const Robot& robot, const Drone& drone) {
    const double gap = distance(robot.position, drone.position);
    if (robot.is_airborne() && gap <= run.dials->overhead_sight) return true;
    return gap <= run.dials->sight_range && is_in_sight(run, drone, robot.position);
}

void run_senses(Run& run) {
    RobotAi& ai = run.ai;
    const auto look_period = static_cast<Tick>(to_ticks(run.dials->sight_s));
    run_engines(run);
    for (std::size_t index = 0; index < run.robots.size(); ++index) {
        const Robot& robot = run.robots[index];
        if ((ai.clock + robot.id) % look_period == 0) look(run, robot, ai.minds[index]);
        for (const Noise& noise : ai.noises) listen(run, noise, robot, ai.minds[index]);
    }
    ai.noises.clear();
    deliver_reports(run);
}

}  // namespace periapsis::wave_defence
