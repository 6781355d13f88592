// The whole state of one run of wave defence.
#pragma once

#include <memory>

#include "server/games/wave_defence/flow_field.h"
#include "server/games/wave_defence/maps.h"
#include "server/games/wave_defence/squads.h"

namespace periapsis::wave_defence {

struct Drone {
    bool alive = false;
    // Counts the drone's spawns, so that each gets a new row id.
    int spawn_count = 0;
    Vec2 position{};
    Vec2 velocity{};
    double aim = 0;
    double cooldown_s = 0;
    Tick protected_until = 0;
    std::array<Tick, power_count> power_until{};
    Tick boost_until = 0;
    Tick boost_ready_at = 0;

    bool has(Power power, Tick now) const { return now < power_until[static_cast<std::size_t>(power)]; }
    bool operator==(const Drone&) const = default;
};

// What a seat carries from wave to wave.
struct Record {
    bool in_run = false;
    int health = 0;
    int score = 0;
    int kills = 0;
    std::array<int, upgrade_count> upgrades{};

    int level(Upgrade upgrade) const { return upgrades[static_cast<std::size_t>(upgrade)]; }
    bool operator==(const Record&) const = default;
};

using Offer = std::array<Upgrade, offer_count>;

// One thing that the advisor could have the pilot do.
struct Task {
    std::string_view name;
    // Empty means that the pilot carries on with its own plan.
    std::optional<Vec2> goal;

    bool operator==(const Task&) const = default;
};

// What the pilot keeps between its decisions.
struct Pilot {
    Vec2 course{};
    // Whether it flies `course` rather than its route.
    bool manoeuvres = true;
    double aim_error = 0;
    int ticks_without_target = 0;
    // The beacon that it heads for, until that turns blue.
    int beacon = nobody;
    Route route;

    // Its last question to the advisor, and the robot that prompted it. The ticks are on RobotAi's clock.
    int revision = 0;
    std::vector<Task> tasks;
    Cell asked_about = nobody;
    Vec2 asked_about_place{};
    Tick asks_at = 0;
    std::optional<Vec2> advised_goal;
    Tick advised_until = 0;

    bool operator==(const Pilot&) const = default;
};

struct Seat {
    SeatSetup::Use use = SeatSetup::Use::off;
    // Someone who took the seat in mid-wave leaves it to the bot until the wave is over.
    bool waits = false;
    std::uint32_t occupant = 0;
    Record record;
    Drone drone;
    std::optional<Offer> offer;
    // The player has handed the drone to the pilot.
    bool autoplay = false;
    Pilot pilot;

    bool is_bot() const { return use != SeatSetup::Use::person || waits; }
    bool operator==(const Seat&) const = default;
};

struct Robot {
    Cell id = 0;
    RobotKind kind = RobotKind::chaser;
    Vec2 position{};
    Vec2 velocity{};
    double radius = 0;
    double facing = 0;
    double health = 0;
    double full_health = 0;

    int target = nobody;
    bool sees_target = false;
    // 1 or -1: which way round a shooter circles.
    double spin = 1;
    Tell tell = Tell::none;
    Tick tell_until = 0;
    Tick ready_at = 0;
    // The heading of a dash, or of a spiral's next bolt.
    double line = 0;
    int attacks = 0;
    // Where a Stomper comes down.
    Vec2 mark{};
    // The Sentinel that it escorts.
    Cell escorted = nobody;
    // It guards a beacon.
    bool is_guard = false;
    // It follows its Mind rather than the flow field. A classic robot does so only until it meets a drone.
    bool has_mind = false;

    bool is_airborne() const {
        return kind == RobotKind::stomper && tell != Tell::landed && tell != Tell::blocking;
    }
    // Other robots cannot push a committed one: a dasher keeps to the line that it shows, and a Stomper to
    // its mark.
    bool is_committed() const {
        return tell != Tell::none && (kind == RobotKind::dasher || kind == RobotKind::stomper);
    }
    bool operator==(const Robot&) const = default;
};

// A shot's whole flight, which is known from the moment that it is fired.
struct Flight {
    Vec2 origin{};
    Vec2 direction{};
    double angle = 0;
    double speed = 0;
    Tick since = 0;
    // The distance to the wall, or to the end of its range.
    double reach = 0;
    Vec2 wall_normal{};

    double flown(Tick now) const { return std::min(reach, speed * tick_s * (now - since)); }
    Vec2 position(Tick now) const { return origin + direction * flown(now); }
    bool operator==(const Flight&) const = default;
};

constexpr int max_piercing = 3;

struct Bullet {
    Cell id = 0;
    int seat = 0;
    Flight flight;
    double damage = 0;
    int ricochets = 0;
    // How many robots it passes through. The next hit stops it.
    int piercing = 0;
    int hits = 0;
    // The robots already hit, so that it does not hit one robot on several ticks.
    std::array<Cell, max_piercing + 1> robots_hit{};
    bool spent = false;

    bool operator==(const Bullet&) const = default;
};

struct Bolt {
    Cell id = 0;
    Flight flight;
    bool spent = false;

    bool operator==(const Bolt&) const = default;
};

struct Pickup {
    Cell id = 0;
    Vec2 position{};
    Power power = Power::rapid_fire;
    Tick expires_at = 0;

    bool operator==(const Pickup&) const = default;
};

struct Pad {
    std::optional<RobotKind> coming;
    Tick opens_at = 0;

    bool operator==(const Pad&) const = default;
};

struct Wreck {
    Cell id = 0;
    RobotKind kind = RobotKind::tank;
    // The seat that scores for what it destroys.
    int seat = nobody;
    Vec2 position{};
    Vec2 velocity{};
    // 0 while it slides.
    Tick fades_at = 0;

    bool operator==(const Wreck&) const = default;
};

struct Noise {
    NoiseKind kind = NoiseKind::engine;
    Vec2 position{};
    double loudness = 1;
    // The robot whose engine or shot it is.
    Cell maker = nobody;

    bool operator==(const Noise&) const = default;
};

// A sighting on its way by radio.
struct Report {
    Contact contact;
    Vec2 sent_from{};
    Tick arrives_at = 0;

    bool operator==(const Report&) const = default;
};

// The state of the robots' AI. It has its own clock, which in a maze stops while upgrades are chosen.
struct RobotAi {
    Tick clock = 1;
    std::uint64_t seed = 0;
    RouteSearch routes;
    // One for each robot, in the same order, once run_robot_ai() has matched them up.
    std::vector<Mind> minds;
    std::vector<Noise> noises;
    std::deque<Report> reports;
    Leases leases;

    bool operator==(const RobotAi&) const = default;
};

struct Beacon {
    Vec2 position{};
    int charged_ticks = 0;
    bool is_charging = false;
    bool is_blue = false;

    bool operator==(const Beacon&) const = default;
};

struct Mission {
    int seed = 0;
    std::shared_ptr<const Maze> maze;
    std::vector<Beacon> beacons;
    // The indexes of the blue beacons, in the order that they were taken.
    std::vector<int> taken;
    int fight_ticks = 0;
    // The surviving robots at the last checkpoint.
    int saved_robots = 0;
    bool had_sentinel = true;

    bool operator==(const Mission&) const = default;
};

struct Run {
    const Dials* dials = nullptr;
    Difficulty difficulty = Difficulty::normal;
    Mode mode = Mode::waves;
    AiMode ai_mode = AiMode::classic;
    bool is_advised = false;
    int start_wave = 1;
    bool used_autoplay = false;
    int first_layout = 0;
    Random random;
    Tick tick = 0;

    int wave = 0;
    Stage stage = Stage::intro;
    // Ticks since the stage began. While choosing, they count only with two or more people, or with autoplay.
    int stage_ticks = 0;
    const Map* map = nullptr;
    FlowField field{1};
    // For robots wider than a tile, which `field` would lead straight into a wall.
    FlowField wide_field{2};
    // Null unless there is a maze, or the robots are tactical.
    std::shared_ptr<const WaypointGraph> graph;
    RobotAi ai;
    Mission mission;

    int wave_size = 0;
    // How many of the wave's robots have been given a pad.
    int sent = 0;
    bool sentinel_is_due = false;
    double spawn_credit = 0;
    std::vector<Pad> pads;

    std::array<Seat, seat_count> seats{};
    std::array<Record, seat_count> records_at_wave_start{};
    // Each list is sorted by id, and has its own id counter, since small gaps between ids are cheap to send.
    std::vector<Robot> robots;
    std::vector<Bullet> bullets;
    std::vector<Bolt> bolts;
    std::vector<Pickup> pickups;
    std::vector<Wreck> wreckage;
    Cell next_wreck = 0;
    Cell next_robot = 0;
    Cell next_bullet = 0;
    Cell next_bolt = 0;
    Cell next_pickup = 0;
    // Events that the Match has not collected yet.
    std::vector<Event> events;

    bool operator==(const Run&) const = default;
};

inline void emit_event(Run& run, EventKind kind, Vec2 where = {}, Cell subject = nobody,
                       Cell cause = nobody) {
    run.events.push_back(
        {run.tick, static_cast<Cell>(kind), to_cells(where.x), to_cells(where.y), subject, cause});
}

inline void make_noise(Run& run, const Noise& noise) {
    if (run.ai_mode != AiMode::classic) run.ai.noises.push_back(noise);
}

inline Tick after(const Run& run, double seconds) {
    return run.tick + to_ticks(seconds);
}

// The living drone that is nearest, or `nobody`.
inline int nearest_drone(const Run& run, Vec2 position) {
    int nearest = nobody;
    double least = 0;
    for (int seat = 0; seat < seat_count; ++seat) {
        const Drone& drone = run.seats[seat].drone;
        const double squared = dot(drone.position - position, drone.position - position);
        if (!drone.alive || (nearest != nobody && squared >= least)) continue;
        nearest = seat;
        least = squared;
    }
    return nearest;
}

// On the drone's screen, with no wall between.
inline bool is_in_sight(const Run& run, const Drone& drone, Vec2 position) {
    return is_on_screen(drone.position, position) && run.map->has_line_of_sight(drone.position, position);
}

}  // namespace periapsis::wave_defence
