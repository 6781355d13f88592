// What the client and server share of wave defence: its buttons, commands, view and events.
#pragma once

#include <boost/describe/class.hpp>
#include <string_view>

#include "common/base/geometry.h"
#include "common/view/view.h"

namespace periapsis::wave_defence {

constexpr std::string_view game_id = "wave-defence";
constexpr int seat_count = 4;
constexpr Cell nobody = -1;

// What a drone's player sees, centred on the drone, whatever the size of their window.
constexpr Vec2 screen_size{1280, 720};

// Every gap in a map lets a body of this size through. A Stomper that blocks spreads to it.
constexpr double max_body_radius = 60;

inline bool is_on_screen(Vec2 drone, Vec2 thing, double margin = 0) {
    return std::abs(thing.x - drone.x) <= screen_size.x / 2 + margin &&
           std::abs(thing.y - drone.y) <= screen_size.y / 2 + margin;
}

constexpr std::uint32_t fire_button = 1;
// Held for as long as auto-fire is switched on.
constexpr std::uint32_t auto_fire_button = 2;
constexpr std::uint32_t boost_button = 4;
// Its arguments are the wave that was cleared, and which of the three offers to take, from 0.
constexpr std::uint32_t choose_upgrade_command = 1;
// Its argument is 1 to hand the drone to the pilot, and 0 to take it back.
constexpr std::uint32_t autoplay_command = 2;

enum class Stage : Cell { intro, fight, choosing, lost, over, won };
enum class Mode : Cell { waves, beacons };
// How the robots find the drones.
enum class AiMode : Cell { classic, tactical };
enum class Difficulty : Cell { normal, easy, hard };
enum class RobotKind : Cell { chaser, shooter, splitter, dasher, tank, splinter, sentinel, stomper };
// The visible phase of a robot's attack. A Stomper charges by folding and attacks by dropping; only a Stomper
// lands.
enum class Tell : Cell { none, charging, attacking, landed, blocking };
// A robot's visible alert state. It is `none` for a robot that always knows where the drones are.
enum class Alert : Cell { none, unaware, investigating, searching, attacking, withdrawing };
enum class Manoeuvre : Cell {
    pursue,
    intercept,
    flank,
    strike,
    ambush,
    retreat,
    regroup,
    hold,
    patrol,
    investigate,
    search_track,
    search_branch,
    escort,
    block
};
enum class Chooser : Cell { planner, advisor };
// A Stomper's part in an attack.
enum class Role : Cell { none, lead, spotter, support };
enum class NoiseKind : Cell { engine, shot, impact, blast };
enum class Power : Cell { rapid_fire, spread_shot, speed, shield };
enum class Upgrade : Cell {
    fire_rate,
    damage,
    twin_barrel,
    armour,
    repair,
    piercing,
    ricochet,
    thrusters,
    magnet
};

constexpr std::size_t robot_kind_count = 8;
constexpr std::size_t noise_kind_count = 4;
constexpr std::size_t max_candidates = 12;
constexpr int beacon_count = 5;
constexpr std::size_t power_count = 4;
constexpr std::size_t upgrade_count = 9;
constexpr std::size_t offer_count = 3;

// The robots' names, as spelled in the names of dials.
constexpr std::array<std::string_view, robot_kind_count> robot_names{
    "chaser", "shooter", "splitter", "dasher", "tank", "splinter", "sentinel", "stomper"};
constexpr auto manoeuvre_names = std::to_array<std::string_view>(
    {"pursue", "intercept", "flank", "strike", "ambush", "retreat", "regroup", "hold", "patrol",
     "investigate", "search the track", "search a branch", "escort", "block"});
constexpr auto alert_names = std::to_array<std::string_view>(
    {"", "unaware", "investigating", "searching", "attacking", "withdrawing"});
constexpr auto chooser_names = std::to_array<std::string_view>({"its own planner", "the advisor"});
constexpr auto role_names = std::to_array<std::string_view>({"", "lead", "spotter", "support"});
constexpr std::array<std::string_view, noise_kind_count> noise_names{"engine", "shot", "impact", "blast"};

enum class EventKind : Cell {
    wave_cleared,
    destroyed,   // subject is the robot's kind, and cause the seat, or nobody
    drone_hit,   // subject is the seat
    drone_down,  // subject is the seat
    power_up,    // subject is the seat, and cause the power
    stomp,
    boost,  // subject is the seat
};

// Positions are measured from the arena's top left corner.
constexpr double cells_per_unit = 4;
// Angle steps in a full turn: few for a hull, so that a change takes one byte, and many for a line of flight.
constexpr Cell hull_angles = 64;
constexpr Cell line_angles = 4096;
constexpr double blip_units = 100;
constexpr Cell full_boss_health = 1000;
constexpr Cell full_charge = 1000;
// In a maze, far robots show only this near to a drone that the viewer follows.
constexpr double radar_units = 1000;

inline Cell to_cells(double units) {
    return static_cast<Cell>(std::lrint(units * cells_per_unit));
}

template <typename Placed>
Vec2 position_of(const Placed& row) {
    return Vec2(row.x, row.y) / cells_per_unit;
}

struct DroneRow {
    static constexpr std::size_t table = 0;
    static constexpr int row_limit = seat_count;
    Cell id = 0;
    Cell x = 0;
    Cell y = 0;
    Cell aim = 0;
    Cell protected_until = 0;
    Cell seat = 0;
    Cell boost_until = 0;
    Cell boost_ready_at = 0;
    static constexpr Blend<DroneRow> blends[]{{&DroneRow::x}, {&DroneRow::y}, {&DroneRow::aim, line_angles}};
};
BOOST_DESCRIBE_STRUCT(DroneRow, (), (x, y, aim, protected_until, seat, boost_until, boost_ready_at))

struct RunRow {
    static constexpr std::size_t table = 1;
    Cell id = 0;
    Cell robots_left = 0;
    // Out of full_boss_health; 0 with no Sentinel.
    Cell boss_health = 0;
    // The time left to choose an upgrade; 0 for no limit.
    Cell seconds_left = 0;
    Stage stage = Stage::intro;
    Cell wave = 0;
    // The seat whose drone spectators follow.
    Cell featured = 0;
    Difficulty difficulty = Difficulty::normal;
    Cell start_wave = 0;
    Cell width = 0;
    Cell height = 0;
    Mode mode = Mode::waves;
    // Named as it is on the wire.
    AiMode wits = AiMode::classic;
    // Whether anyone has used autoplay at any time in the run.
    Cell used_autoplay = 0;
    // Whether the view has the tables from MindRow on.
    Cell has_insight = 0;
};
BOOST_DESCRIBE_STRUCT(RunRow, (),
                      (robots_left, boss_health, seconds_left, stage, wave, featured, difficulty, start_wave,
                       width, height, mode, wits, used_autoplay, has_insight))

// The id is the seat. Only those in the run have a row.
struct SeatRow {
    static constexpr std::size_t table = 2;
    static constexpr int row_limit = seat_count;
    Cell id = 0;
    Cell score = 0;
    Cell kills = 0;
    Cell health = 0;
    Cell max_health = 0;
    // The seat whose drone its player sees: their own, while it lives.
    Cell watching = 0;
    Cell bot = 0;
    std::array<Cell, power_count> power_until{};
    // The upgrades on offer, or `nobody` when there is no choice to make.
    std::array<Cell, offer_count> offer{};
    std::array<Cell, upgrade_count> upgrades{};
    Cell autoplay = 0;
    // Who chose the pilot's current goal.
    Chooser chooser = Chooser::planner;
};
BOOST_DESCRIBE_STRUCT(SeatRow, (),
                      (score, kills, health, max_health, watching, bot, power_until, offer, upgrades,
                       autoplay, chooser))

struct WallRow {
    static constexpr std::size_t table = 3;
    Cell id = 0;
    Cell x = 0;
    Cell y = 0;
    Cell width = 0;
    Cell height = 0;
};
BOOST_DESCRIBE_STRUCT(WallRow, (), (x, y, width, height))

// Only robots on or near the viewer's screen have a row. The rest are blips, with the same ids.
struct RobotRow {
    static constexpr std::size_t table = 4;
    Cell id = 0;
    Cell x = 0;
    Cell y = 0;
    Cell facing = 0;
    Cell health_percent = 0;
    Tell tell = Tell::none;
    Cell tell_until = 0;
    // The direction in which a dasher will dash.
    Cell line = 0;
    RobotKind kind = RobotKind::chaser;
    Alert alert = Alert::none;
    // Where a Stomper will come down.
    Cell mark_x = 0;
    Cell mark_y = 0;
    Chooser chooser = Chooser::planner;
    static constexpr Blend<RobotRow> blends[]{
        {&RobotRow::x}, {&RobotRow::y}, {&RobotRow::facing, hull_angles}};
};
BOOST_DESCRIBE_STRUCT(RobotRow, (),
                      (x, y, facing, health_percent, tell, tell_until, line, kind, alert, mark_x, mark_y,
                       chooser))

// A shot is sent once, as a line: its position at the tick `since`, and its heading.
struct BoltRow {
    static constexpr std::size_t table = 5;
    Cell id = 0;
    Cell x = 0;
    Cell y = 0;
    Cell heading = 0;
    Cell since = 0;
};
BOOST_DESCRIBE_STRUCT(BoltRow, (), (x, y, heading, since))

struct BulletRow {
    static constexpr std::size_t table = 6;
    Cell id = 0;
    Cell x = 0;
    Cell y = 0;
    Cell heading = 0;
    Cell since = 0;
    Cell seat = 0;
};
BOOST_DESCRIBE_STRUCT(BulletRow, (), (x, y, heading, since, seat))

struct PickupRow {
    static constexpr std::size_t table = 7;
    Cell id = 0;
    Cell x = 0;
    Cell y = 0;
    Power power = Power::rapid_fire;
    Cell expires_at = 0;
    static constexpr Blend<PickupRow> blends[]{{&PickupRow::x}, {&PickupRow::y}};
};
BOOST_DESCRIBE_STRUCT(PickupRow, (), (x, y, power, expires_at))

struct PadRow {
    static constexpr std::size_t table = 8;
    Cell id = 0;
    // 0 while no robot is on its way.
    Cell opens_at = 0;
    RobotKind kind = RobotKind::chaser;
    Cell x = 0;
    Cell y = 0;
};
BOOST_DESCRIBE_STRUCT(PadRow, (), (opens_at, kind, x, y))

// The square of blip_units in which a far robot is.
struct BlipRow {
    static constexpr std::size_t table = 9;
    Cell id = 0;
    Cell column = 0;
    Cell row = 0;
    RobotKind kind = RobotKind::chaser;
};
BOOST_DESCRIBE_STRUCT(BlipRow, (), (column, row, kind))

struct BeaconRow {
    static constexpr std::size_t table = 10;
    static constexpr int row_limit = beacon_count;
    Cell id = 0;
    // The beacon turns blue at full_charge.
    Cell charge = 0;
    Cell is_charging = 0;
    Cell x = 0;
    Cell y = 0;
    static constexpr Blend<BeaconRow> blends[]{{&BeaconRow::charge}};
};
BOOST_DESCRIBE_STRUCT(BeaconRow, (), (charge, is_charging, x, y))

struct WreckRow {
    static constexpr std::size_t table = 11;
    Cell id = 0;
    Cell x = 0;
    Cell y = 0;
    // 0 while the wreck is still sliding and can do damage.
    Cell fades_at = 0;
    RobotKind kind = RobotKind::chaser;
    static constexpr Blend<WreckRow> blends[]{{&WreckRow::x}, {&WreckRow::y}};
};
BOOST_DESCRIBE_STRUCT(WreckRow, (), (x, y, fades_at, kind))

// The remaining tables feed the insight overlay, for some of the robots that have a RobotRow. The id is the
// robot's.
struct MindRow {
    static constexpr std::size_t table = 12;
    static constexpr int row_limit = 16;
    Cell id = 0;
    // The target's last known position, and the ticks at which it was seen and heard; 0 for never.
    Cell x = 0;
    Cell y = 0;
    Cell seen_at = 0;
    Cell heard_at = 0;
    Cell sound_x = 0;
    Cell sound_y = 0;
    NoiseKind sound = NoiseKind::engine;
    Cell by_radio = 0;
    Role role = Role::none;
    // The index of the chosen candidate.
    Cell chosen = 0;
};
BOOST_DESCRIBE_STRUCT(MindRow, (), (x, y, seen_at, heard_at, sound_x, sound_y, sound, by_radio, role, chosen))

// The id of a CandidateRow or WaypointRow is the robot's id times rows_per_mind, plus an index.
constexpr Cell rows_per_mind = 16;

struct CandidateRow {
    static constexpr std::size_t table = 13;
    Cell id = 0;
    Manoeuvre kind = Manoeuvre::hold;
    Cell x = 0;
    Cell y = 0;
    Cell score = 0;
    // The length of the route, in world units.
    Cell travel = 0;
    Cell is_hidden = 0;
    Cell support = 0;
};
BOOST_DESCRIBE_STRUCT(CandidateRow, (), (kind, x, y, score, travel, is_hidden, support))

// The next waypoints on a robot's route.
struct WaypointRow {
    static constexpr std::size_t table = 14;
    Cell id = 0;
    Cell x = 0;
    Cell y = 0;
};
BOOST_DESCRIBE_STRUCT(WaypointRow, (), (x, y))

const Schema& schema();

}  // namespace periapsis::wave_defence
