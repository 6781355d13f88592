#include "server/games/wave_defence/robot_ai.h"

#include "server/games/state_hash.h"
#include "server/games/wave_defence/attacks.h"
#include "server/games/wave_defence/planner.h"
#include "server/games/wave_defence/robots.h"
#include "server/games/wave_defence/senses.h"
#include "server/games/wave_defence/steering.h"

namespace periapsis::wave_defence {
namespace {

constexpr Tick review_ticks = ticks_per_second / 10;
// The gap between an escort and the Sentinel's hull.
constexpr double station_gap = 45;

Random generator_for(const RobotAi& ai, Cell robot, int purpose) {
    StateHash seed;
    seed.add_bits(ai.seed);
    seed.add_bits(2 * static_cast<std::uint64_t>(robot) + purpose);
    return Random(seed.value());
}

void match_minds(Run& run) {
    RobotAi& ai = run.ai;
    if (std::ranges::equal(ai.minds, run.robots, {}, &Mind::id, &Robot::id)) return;
    std::erase_if(ai.minds, [&run](const Mind& mind) {
        return !std::ranges::binary_search(run.robots, mind.id, {}, &Robot::id);
    });
    // New robots have the highest ids.
    for (const Robot& robot : std::span(run.robots).subspan(ai.minds.size()))
        ai.minds.push_back({robot.id, generator_for(ai, robot.id, 0), generator_for(ai, robot.id, 1),
                            robot.position, robot.is_guard});
}

std::optional<Vec2> station_of(const Run& run, const Robot& robot) {
    if (robot.escorted == nobody) return std::nullopt;
    const Robot* escorted = find_by_id(run.robots, robot.escorted);
    if (escorted == nullptr) return std::nullopt;
    // The golden angle spreads any number of escorts evenly.
    const Vec2 offset = heading(2.39996 * robot.id) * (escorted->radius + station_gap);
    return run.map->slide(escorted->position, offset, robot.radius);
}

// A classic robot stops patrolling for good once it sees a drone or is hit.
void alert_patrols(Run& run) {
    for (Robot& robot : run.robots) {
        if (!robot.has_mind || (run.tick + robot.id) % review_ticks != 0) continue;
        robot.has_mind =
            robot.health == robot.full_health && std::ranges::none_of(run.seats, [&](const Seat& seat) {
                return seat.drone.alive && can_see(run, robot, seat.drone);
            });
    }
}

void coordinate_stompers(Run& run) {
    thread_local std::vector<Flyer> flyers;
    flyers.clear();
    for (std::size_t index = 0; index < run.robots.size(); ++index) {
        const Robot& robot = run.robots[index];
        if (robot.kind != RobotKind::stomper) continue;
        flyers.push_back({&run.ai.minds[index], robot.position,
                          robot.tell == Tell::none && run.tick >= robot.ready_at,
                          robot.is_airborne() && robot.is_committed() ? robot.target : nobody});
    }
    assign_roles(run.ai.leases, flyers, *run.dials, run.ai.clock);
}

// False while the routes that it needs are still being searched.
bool make_plan(Run& run, const Robot& robot, Mind& mind) {
    const Dials& dials = *run.dials;
    const Map& map = *run.map;
    const WaypointGraph& graph = *run.graph;
    const Tick now = run.ai.clock;
    const PlanInputs plan_inputs = plan_inputs_of(mind, dials, robot.position, now);
    const Vec2 believed =
        plan_inputs.quarry
            ? along_track(*plan_inputs.quarry, map, dials,
                          plan_inputs.alert == Alert::attacking ? now : plan_inputs.quarry->seen_at)
        : plan_inputs.alert == Alert::investigating ? plan_inputs.sound
                                                    : robot.position;
    const auto tree_at = [&](Vec2 place) {
        return run.ai.routes.from(graph,
                                  graph.nearest(map, map.nearest_free_spot(place, dials.drone_radius)));
    };
    const RouteTree* from_self = tree_at(robot.position);
    const RouteTree* from_believed = believed == robot.position ? from_self : tree_at(believed);
    if (from_self == nullptr || from_believed == nullptr) return false;

    thread_local std::vector<Ally> allies;
    list_allies(run, robot, allies);
    mind.plan_inputs = plan_inputs;
    mind.candidates =
        list_candidates({dials, map, graph, now, self_of(run, robot), mind, allies, believed, *from_self,
                         *from_believed, run.mode == Mode::waves, mind.patrol_rng.bits()});
    ++mind.revision;
    mind.held_until = 0;
    mind.planned_at = now;
    mind.reviews_at = now + to_ticks(dials.plan_s);
    mind.waits_since.reset();
    adopt(mind, 0, Chooser::planner);
    return true;
}

// Plans for the robot that has waited longest. If its routes are not ready, the next few may go ahead of it.
void plan_for_one(Run& run) {
    constexpr std::size_t tries = RouteSearch::steps_per_tick / RouteSearch::steps_per_turn / 2;
    thread_local std::vector<std::pair<Tick, std::size_t>> queue;
    queue.clear();
    for (std::size_t index = 0; index < run.robots.size(); ++index) {
        const Robot& robot = run.robots[index];
        const std::optional<Tick>& since = run.ai.minds[index].waits_since;
        if (since && robot.has_mind && !robot.is_committed()) queue.emplace_back(*since, index);
    }
    const std::span first = std::span(queue).first(std::min(tries, queue.size()));
    std::ranges::partial_sort(queue, queue.begin() + std::ssize(first));
    for (const auto& [since, index] : first) {
        if (make_plan(run, run.robots[index], run.ai.minds[index])) return;
    }
}

// Whether the robot stays on its route, shooting as it goes. If not, it turns to fight any drone in sight.
bool keeps_route(const Mind& mind, Tick now) {
    const Manoeuvre kind = mind.plan.kind;
    const bool is_told_to = now < mind.held_until && kind != Manoeuvre::strike && kind != Manoeuvre::pursue;
    return mind.is_withdrawing(now) || is_told_to ||
           (!mind.plan.is_done && (kind == Manoeuvre::flank || kind == Manoeuvre::intercept ||
                                   kind == Manoeuvre::retreat || kind == Manoeuvre::regroup));
}

Vec2 velocity_on_route(const Run& run, const Robot& robot, const Plan& plan, double speed) {
    if (plan.route.is_empty()) return {};
    if (const auto station = station_of(run, robot); station && plan.kind == Manoeuvre::escort) {
        speed *= run.dials->escort_hurry;
        if (run.map->has_line_of_sight(robot.position, *station))
            return at_most((*station - robot.position) * 4.0, speed);
    }
    return at_most((plan.route.next() - robot.position) * 10.0, speed);
}

void follow_plan(Run& run, std::size_t index, double wave_pace) {
    const Dials& dials = *run.dials;
    const Mind& mind = run.ai.minds[index];
    const Tick now = run.ai.clock;
    Robot& robot = run.robots[index];
    const double speed = dials.robot(robot.kind).speed * wave_pace;
    if (robot.kind == RobotKind::stomper) return run_stomper(run, robot, mind, speed);

    const Contact* quarry =
        mind.knowledge.in_sight != 0 ? quarry_of(mind.knowledge, dials, robot.position, now) : nullptr;
    robot.sees_target = quarry != nullptr && mind.knowledge.sees(*quarry);
    std::optional<Vec2> watched;
    if (robot.sees_target) {
        robot.target = quarry->seat;
        watched = along_track(*quarry, *run.map, dials, now);
    }
    const bool fights = watched && !keeps_route(mind, now);
    drive(run, robot,
          fights ? fighting_course(dials, robot, *watched) * speed
                 : velocity_on_route(run, robot, mind.plan, speed),
          watched);
    const bool holds_fire = mind.is_withdrawing(now) ||
                            (!mind.plan.is_done &&
                             (mind.plan.kind == Manoeuvre::retreat || mind.plan.kind == Manoeuvre::regroup));
    run_weapon(run, index, !holds_fire);
}

}  // namespace

void set_map(Run& run, const Map& map) {
    run.map = &map;
    run.pads.assign(map.pads().size(), {});
    run.pickups.clear();
    run.ai = {.clock = run.ai.clock, .seed = run.ai.seed};
    // A field knows its map by address, and a new maze may reuse the old one's, so reset the fields.
    run.field = FlowField(1);
    run.wide_field = FlowField(2);
    if (run.mode == Mode::beacons || run.ai_mode != AiMode::classic)
        run.graph = std::make_shared<WaypointGraph>(map);
}

const Mind* mind_of(const Run& run, const Robot& robot) {
    return robot.has_mind ? find_by_id(run.ai.minds, robot.id) : nullptr;
}

Self self_of(const Run& run, const Robot& robot) {
    return {robot.kind,
            robot.position,
            run.dials->robot(robot.kind).radius,
            run.dials->robot(robot.kind).speed * pace(run),
            robot.health / robot.full_health,
            station_of(run, robot)};
}

void list_allies(const Run& run, const Robot& robot, std::vector<Ally>& allies) {
    allies.clear();
    for (const Robot& other : run.robots) {
        if (other.id == robot.id || distance(other.position, robot.position) > run.dials->radio_radius)
            continue;
        // Questions are built between ticks, when robots may have been added or removed since match_minds()
        // ran.
        const Mind* mind = find_by_id(run.ai.minds, other.id);
        if (mind == nullptr) continue;
        const Plan& plan = mind->plan;
        allies.push_back({other.kind, other.position, plan.kind,
                          plan.route.is_empty() ? other.position : plan.route.goal()});
    }
}

void run_robot_ai(Run& run) {
    RobotAi& ai = run.ai;
    ++ai.clock;
    match_minds(run);
    if (run.ai_mode == AiMode::classic) {
        alert_patrols(run);
    } else {
        run_senses(run);
    }
    if (ai.clock % review_ticks == 0) coordinate_stompers(run);

    const double wave_pace = pace(run);
    const std::size_t count = run.robots.size();
    for (std::size_t index = 0; index < count; ++index) {
        const Robot& robot = run.robots[index];
        if (robot.has_mind && (ai.clock + robot.id) % review_ticks == 0)
            review(ai.minds[index], self_of(run, robot), *run.map, *run.graph, *run.dials, ai.clock);
    }
    ai.routes.work(*run.graph);
    plan_for_one(run);
    for (std::size_t index = 0; index < count; ++index) {
        if (run.robots[index].has_mind) follow_plan(run, index, wave_pace);
    }
}

}  // namespace periapsis::wave_defence
