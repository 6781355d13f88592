#include "server/games/wave_defence/mission.h"

#include "server/games/wave_defence/robot_ai.h"
#include "server/games/wave_defence/robots.h"
#include "server/games/wave_defence/spawning.h"

namespace periapsis::wave_defence {
namespace {

constexpr int patrol_size = 3;
// No robot starts on the drones' screens.
constexpr double quiet_radius = 950;
constexpr double patrol_spread = 50;

bool is_sentinel(const Robot& robot) {
    return robot.kind == RobotKind::sentinel;
}

// Adds a patrolling robot. Null if the run is at its limit of robots.
Robot* post(Run& run, RobotKind kind, Vec2 place, double spread) {
    if (!can_add_robot(run, kind)) return nullptr;
    add_robot(run, kind, place, heading(run.random.between(0, full_turn)) * spread);
    run.robots.back().has_mind = true;
    return &run.robots.back();
}

// Puts guards at each red beacon, the Sentinel at the furthest one, and patrols anywhere far from the drones.
void post_robots(Run& run) {
    const Mission& mission = run.mission;
    const auto gap_of = [&run](Vec2 place) { return distance(place, drop_point(run)); };
    std::vector<Vec2> posts;
    for (const Beacon& beacon : mission.beacons) {
        if (!beacon.is_blue && gap_of(beacon.position) > quiet_radius) posts.push_back(beacon.position);
    }
    std::vector<Vec2> spare;
    for (int waypoint = 0; waypoint < run.graph->count(); ++waypoint) {
        if (const Vec2 place = run.graph->place(waypoint); gap_of(place) > quiet_radius)
            spare.push_back(place);
    }
    if (mission.had_sentinel) {
        const Vec2 place = std::ranges::max(posts.empty() ? spare : posts, {}, gap_of);
        Robot& sentinel = *post(run, RobotKind::sentinel, place, 0);
        sentinel.is_guard = true;
        const Cell escorted = sentinel.id;
        for (int count = 0; count < run.dials->escorts; ++count) {
            Robot* escort =
                post(run, count % 2 == 0 ? RobotKind::shooter : RobotKind::dasher, place, 2 * patrol_spread);
            if (escort == nullptr) break;
            escort->escorted = escorted;
            escort->is_guard = true;
        }
    }
    const int robots =
        mission.taken.empty() ? scaled_for_team(run, run.dials->mission_robots) : mission.saved_robots;
    const int guards =
        std::min(robots, scaled_for_team(run, run.dials->beacon_guards) * static_cast<int>(posts.size()));
    for (int guard = 0; guard < guards; ++guard) {
        if (Robot* robot = post(run, draw_kind(run), posts[guard % posts.size()], 2 * patrol_spread))
            robot->is_guard = true;
    }
    Vec2 place{};
    for (int robot = 0; robot < robots - guards; ++robot) {
        if (robot % patrol_size == 0) place = spare[run.random.below(static_cast<int>(spare.size()))];
        post(run, draw_kind(run), place, patrol_spread);
    }
}

bool is_attended(const Run& run, const Beacon& beacon) {
    return std::ranges::any_of(run.seats, [&](const Seat& seat) {
        return seat.drone.alive &&
               distance(seat.drone.position, beacon.position) <= run.dials->beacon_radius &&
               length(seat.drone.velocity) <= run.dials->beacon_speed;
    });
}

}  // namespace

bool enter_maze(Run& run) {
    Mission& mission = run.mission;
    if (mission.maze) return false;
    mission.maze = std::make_shared<Maze>(make_maze(mission.seed));
    set_map(run, mission.maze->map);
    run.robots.clear();
    mission.beacons.resize(beacon_count);
    for (int index = 0; index < beacon_count; ++index)
        mission.beacons[index].position = mission.maze->beacons[index];
    return true;
}

void count_survivors(Run& run) {
    Mission& mission = run.mission;
    mission.had_sentinel = std::ranges::any_of(run.robots, is_sentinel);
    mission.saved_robots = static_cast<int>(std::ranges::count_if(run.robots, [&](const Robot& robot) {
        return !is_sentinel(robot) && (robot.escorted == nobody || !mission.had_sentinel);
    }));
}

void begin_maze_wave(Run& run, bool is_new_maze) {
    if (is_new_maze) {
        post_robots(run);
        return count_survivors(run);
    }
    // The fight resumes where it stopped, so the players get a moment of protection to take the controls
    // again.
    for (Seat& seat : run.seats) seat.drone.protected_until = after(run, run.dials->intro_s);
}

bool charge_beacons(Run& run) {
    const Dials& dials = *run.dials;
    Mission& mission = run.mission;
    // Each batch of reinforcements replaces the last, so they do not accumulate while the run is at its limit
    // of robots.
    if (++mission.fight_ticks % to_ticks(dials.reinforce_s) == 0 && run.ai_mode == AiMode::classic) {
        run.wave_size = scaled_for_team(run, dials.reinforcements);
        run.sent = 0;
    }
    for (int index = 0; index < beacon_count; ++index) {
        Beacon& beacon = mission.beacons[index];
        beacon.is_charging = !beacon.is_blue && is_attended(run, beacon);
        if (!beacon.is_charging) continue;
        if (++beacon.charged_ticks % ticks_per_second == 0)
            make_noise(run, {NoiseKind::engine, beacon.position, dials.beacon_loudness});
        if (beacon.charged_ticks < to_ticks(dials.beacon_s)) continue;
        beacon.is_blue = true;
        beacon.is_charging = false;
        mission.taken.push_back(index);
        return true;
    }
    return false;
}

bool is_completed(const Run& run) {
    return std::ranges::count(run.mission.beacons, true, &Beacon::is_blue) == beacon_count;
}

Vec2 drop_point(const Run& run) {
    const Mission& mission = run.mission;
    return mission.taken.empty() ? run.map->size() / 2.0 : mission.beacons[mission.taken.back()].position;
}

void save_mission(const Run& run, Checkpoint& checkpoint) {
    const Mission& mission = run.mission;
    checkpoint["maze"] = {mission.seed};
    checkpoint["robots_and_sentinel"] = {mission.saved_robots, mission.had_sentinel ? 1 : 0};
    // The last beacon is left out, since a won mission has nothing to resume.
    const auto taken = std::min<std::ptrdiff_t>(beacon_count - 1, std::ssize(mission.taken));
    if (taken > 0) checkpoint["beacons"] = {mission.taken.begin(), mission.taken.begin() + taken};
}

void restore_mission(Run& run, const Checkpoint& checkpoint) {
    const std::vector<int> robots = saved_numbers(checkpoint, "robots_and_sentinel", 2, 0, 1000);
    Mission& mission = run.mission = {.seed = saved_numbers(checkpoint, "maze", 1, 0, max_maze_seed)[0],
                                      .beacons = std::vector<Beacon>(beacon_count),
                                      .saved_robots = robots[0],
                                      .had_sentinel = robots[1] != 0};
    const auto beacons = checkpoint.find("beacons");
    if (beacons == checkpoint.end()) return;
    const std::size_t count = std::min<std::size_t>(beacons->second.size(), beacon_count - 1);
    mission.taken = saved_numbers(checkpoint, "beacons", count, 0, beacon_count - 1);
    for (const int index : mission.taken) mission.beacons[index].is_blue = true;
}

}  // namespace periapsis::wave_defence
