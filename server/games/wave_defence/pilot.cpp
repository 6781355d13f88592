#include "server/games/wave_defence/pilot.h"

#include <limits>

#include "server/games/wave_defence/drones.h"
#include "server/games/wave_defence/upgrades.h"

namespace periapsis::wave_defence {
namespace {

constexpr int courses = 12;
constexpr double patience_s = 6;
constexpr double look_ahead_s = 0.55;
// A miss by less than this is still worth avoiding.
constexpr double safe_gap = 40;
// Nothing further off can reach the drone within the look-ahead. A dasher could, but dashes only from nearer.
constexpr double notice_distance = 430;
// In a maze, the pilot ignores a visible robot beyond threat_distance. At a beacon it stays put until a robot
// is about to come within ramming_distance.
constexpr double threat_distance = 400;
constexpr double ramming_distance = 110;
constexpr double ramming_s = 0.9;
// The pilot leaves its route for a power-up this near.
constexpr double power_up_distance = 260;

// Positions are relative to the drone.
struct Threat {
    Vec2 offset;
    Vec2 velocity;
    double radius = 0;
    // A robot keeps coming, so it is worth staying away from even when it is no danger yet.
    bool is_robot = false;
};

void gather_threats(const Run& run, const Drone& drone, std::vector<Threat>& threats) {
    threats.clear();
    const auto notice = [&](Vec2 position, Vec2 velocity, double radius, bool is_robot) {
        const Vec2 offset = position - drone.position;
        if (dot(offset, offset) > notice_distance * notice_distance ||
            !is_on_screen(drone.position, position))
            return;
        threats.push_back({offset, velocity, radius + run.dials->drone_radius, is_robot});
    };
    for (const Robot& robot : run.robots) {
        // In a maze most of the screen is behind walls.
        if (run.mode == Mode::beacons && !run.map->has_line_of_sight(drone.position, robot.position))
            continue;
        const bool will_dash = robot.kind == RobotKind::dasher && robot.tell != Tell::none;
        notice(robot.position, will_dash ? heading(robot.line) * run.dials->dash_speed : robot.velocity,
               robot.radius, true);
    }
    for (const Bolt& bolt : run.bolts) {
        notice(bolt.flight.position(run.tick), bolt.flight.direction * bolt.flight.speed,
               run.dials->bolt_radius, false);
    }
    const auto attended =
        std::min(std::ssize(threats), static_cast<std::ptrdiff_t>(run.dials->pilot_attention));
    std::ranges::partial_sort(threats, threats.begin() + attended, {},
                              [](const Threat& threat) { return dot(threat.offset, threat.offset); });
    threats.resize(attended);
}

double danger_of(const Run& run, std::span<const Threat> threats, Vec2 velocity) {
    double danger = 0;
    for (const Threat& threat : threats) {
        const Vec2 closing = threat.velocity - velocity;
        const double when_s =
            std::clamp(-dot(threat.offset, closing) / (dot(closing, closing) + 1), 0.05, look_ahead_s);
        const double nearness = 1 - (length(threat.offset + closing * when_s) - threat.radius) / safe_gap;
        if (nearness > 0) danger += nearness * nearness / (0.15 + when_s);
        if (!threat.is_robot) continue;
        const double crowding =
            1 - (length(threat.offset - velocity * look_ahead_s) - threat.radius) / run.dials->pilot_distance;
        if (crowding > 0) danger += 1.5 * crowding * crowding;
    }
    return danger;
}

// The nearest power-up in sight.
std::optional<Vec2> nearest_power_up(const Run& run, const Drone& drone) {
    std::optional<Vec2> power_up;
    for (const Pickup& pickup : run.pickups) {
        const bool is_nearer =
            !power_up || distance(pickup.position, drone.position) < distance(*power_up, drone.position);
        if (is_nearer && is_in_sight(run, drone, pickup.position)) power_up = pickup.position;
    }
    return power_up;
}

bool is_pressing(const Threat& threat, bool is_at_beacon) {
    if (!threat.is_robot) return false;
    if (!is_at_beacon) return length(threat.offset) < threat.radius + threat_distance;
    return first_touch(threat.offset, threat.velocity * ramming_s, threat.radius + ramming_distance)
        .has_value();
}

// The Sentinel, if it is near and in sight. At that range its bolts are too dense and too quick to dodge.
const Robot* sentinel_in_sight(const Run& run, const Drone& drone) {
    const auto found = std::ranges::find(run.robots, RobotKind::sentinel, &Robot::kind);
    const bool is_near = found != run.robots.end() &&
                         distance(found->position, drone.position) < found->radius + threat_distance;
    return is_near && is_in_sight(run, drone, found->position) ? &*found : nullptr;
}

bool follows_advice(const Run& run, const Pilot& pilot) {
    return pilot.advised_goal && run.ai.clock < pilot.advised_until;
}

// Where the pilot would go if there were no robots.
Vec2 home_of(const Run& run, int number) {
    const Seat& seat = run.seats[number];
    const Drone& drone = seat.drone;
    if (follows_advice(run, seat.pilot)) return *seat.pilot.advised_goal;
    if (!seat.pilot.route.is_empty()) {
        if (const Robot* sentinel = sentinel_in_sight(run, drone))
            return sentinel->position + unit(drone.position - sentinel->position) * 2.0 * threat_distance;
        return drone.position + at_most(seat.pilot.route.next() - drone.position, threat_distance);
    }
    // The middle has the most ways out. Each seat has its own part of it, so that team-mates do not stack up.
    Vec2 home = run.map->size() / 2.0 + heading(pi + full_turn * number / seat_count) * 90.0;
    // After a while with no target, it heads for a robot, as a player would follow an edge arrow. Otherwise
    // it and a slow robot could wait on either side of a wall for ever.
    if (seat.pilot.ticks_without_target > to_ticks(patience_s) && !run.robots.empty()) {
        home = drone.position + unit(run.robots.front().position - drone.position) * 600.0;
    }
    return home;
}

Vec2 best_course(const Run& run, int number, std::span<const Threat> threats, std::optional<Vec2> power_up) {
    const Seat& seat = run.seats[number];
    const Drone& drone = seat.drone;
    const Vec2 home = home_of(run, number);
    const double speed = top_speed(run, seat);

    Vec2 best{};
    double least = std::numeric_limits<double>::infinity();
    for (int index = 0; index <= courses; ++index) {
        const Vec2 course = index == 0 ? Vec2(0) : heading(full_turn * index / courses);
        // The distance that the drone would really cover, given the walls.
        const Vec2 travel =
            run.map->slide(drone.position, course * speed * look_ahead_s, run.dials->drone_radius) -
            drone.position;
        const double blocked = length(course) - length(travel) / (speed * look_ahead_s);
        const double from_home =
            distance(drone.position + travel, home) / (follows_advice(run, seat.pilot) ? 200 : 600);
        double cost = danger_of(run, threats, travel / look_ahead_s) + 0.6 * blocked +
                      0.5 * from_home * from_home - 0.04 * dot(course, seat.pilot.course);
        if (power_up) cost -= 0.7 * dot(course, unit(*power_up - drone.position));
        if (cost >= least) continue;
        least = cost;
        best = course;
    }
    return best;
}

void decide(Run& run, int number) {
    Seat& seat = run.seats[number];
    Pilot& pilot = seat.pilot;
    thread_local std::vector<Threat> threats;
    gather_threats(run, seat.drone, threats);
    const std::optional<Vec2> power_up = nearest_power_up(run, seat.drone);
    if (run.mode == Mode::beacons) plan_route(run, seat);
    pilot.manoeuvres = pilot.route.is_empty() || follows_advice(run, pilot) ||
                       sentinel_in_sight(run, seat.drone) != nullptr ||
                       (power_up && distance(*power_up, seat.drone.position) < power_up_distance) ||
                       std::ranges::any_of(threats, [&](const Threat& threat) {
                           return is_pressing(threat, route_move(seat) == Vec2(0));
                       });
    if (pilot.manoeuvres) pilot.course = best_course(run, number, threats, power_up);
    pilot.aim_error = radians(run.dials->pilot_aim_degrees) * run.random.between(-1, 1);
}

}  // namespace

const Robot* nearest_in_sight(const Run& run, const Drone& drone) {
    const Robot* nearest = nullptr;
    double least = std::numeric_limits<double>::infinity();
    for (const Robot& robot : run.robots) {
        const double squared = dot(robot.position - drone.position, robot.position - drone.position);
        if (squared >= least || !is_in_sight(run, drone, robot.position)) continue;
        least = squared;
        nearest = &robot;
    }
    return nearest;
}

std::vector<Task> list_tasks(const Run& run, const Seat& seat) {
    constexpr int ways = 8;
    constexpr double least_run = 200;
    const Drone& drone = seat.drone;
    std::vector<Task> tasks{{run.mode == Mode::beacons ? "go on to the beacon" : "fight on", std::nullopt},
                            {"hold", drone.position}};
    if (const auto power_up = nearest_power_up(run, drone))
        tasks.push_back({"collect a power-up", *power_up});
    for (int index = 0; index < ways; ++index) {
        const Vec2 way = heading(full_turn * index / ways);
        const double free =
            run.map->cast(drone.position, way, threat_distance + tile_units).distance - tile_units;
        if (free >= least_run) tasks.push_back({"move off", drone.position + way * free});
    }
    return tasks;
}

Input pilot_input(Run& run, int number) {
    const Dials& dials = *run.dials;
    Seat& seat = run.seats[number];
    Pilot& pilot = seat.pilot;
    if ((run.tick + number) % to_ticks(dials.pilot_decision_s) == 0) decide(run, number);
    const Robot* robot = nearest_in_sight(run, seat.drone);
    pilot.ticks_without_target = robot == nullptr && !run.robots.empty() ? pilot.ticks_without_target + 1 : 0;

    pilot.route.advance(*run.map, seat.drone.position, 2 * dials.drone_radius);
    const Vec2 wanted = pilot.manoeuvres ? pilot.course : route_move(seat);
    Input input{.move = dodge_hazards(run, seat, wanted)};
    if (!pilot.manoeuvres && input.move == wanted && robot == nullptr && has_clear_run(run, seat))
        input.pressed = boost_button;
    if (robot != nullptr) {
        input.held = fire_button;
        input.aim = Aim::pointer;
        const double aim = aim_to_hit(run, seat.drone, *robot) + pilot.aim_error;
        input.aim_angle = turn_towards(seat.drone.aim, aim, dials.pilot_turn_rate * tick_s);
    }
    return input;
}

Input with_override(Input pilots, const Input& players) {
    if (players.move != Vec2(0)) {
        pilots.move = {};
        pilots.pressed &= ~boost_button;
    }
    const Vec2 move = pilots.move + players.move;
    Input input = combined(pilots, players);
    input.move = move;
    return input;
}

int pilot_choice(const Run& run, const Record& record, const Offer& offer) {
    constexpr std::array preference{Upgrade::twin_barrel, Upgrade::damage,   Upgrade::fire_rate,
                                    Upgrade::piercing,    Upgrade::armour,   Upgrade::repair,
                                    Upgrade::thrusters,   Upgrade::ricochet, Upgrade::magnet};
    const bool is_hurt = max_health(run, record) - record.health >= 2;
    const auto rank = [&](Upgrade upgrade) {
        return upgrade == Upgrade::repair && is_hurt
                   ? -1
                   : std::ranges::find(preference, upgrade) - preference.begin();
    };
    return static_cast<int>(std::ranges::min_element(offer, {}, rank) - offer.begin());
}

}  // namespace periapsis::wave_defence
