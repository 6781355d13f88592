// Wave defence as both ends know it: its buttons and command, its view and its events.
#pragma once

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
// What a robot shows of its attack. A Stomper charges by folding, attacks by dropping, and alone lands.
enum class Tell : Cell { none, charging, attacking, landed, blocking };
// What a robot shows of its mind. One that always knows where the drones are shows none.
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

// As they are in the names of dials.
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
// Steps in a turn: few for a hull, so that a change takes one byte, and many for a line of flight.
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
    static constexpr int most = seat_count;
    Cell id = 0;
    Cell x = 0;
    Cell y = 0;
    Cell aim = 0;
    Cell protected_until = 0;
    Cell seat = 0;
    Cell boost_until = 0;
    Cell boost_ready_at = 0;
};

struct RunRow {
    static constexpr std::size_t table = 1;
    Cell id = 0;
    Cell robots_left = 0;
    // Out of full_boss_health; 0 with no Sentinel.
    Cell boss_health = 0;
    // To choose an upgrade in; 0 for no limit.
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
    AiMode ai_mode = AiMode::classic;
    // Whether anyone has, at any time in the run.
    Cell used_autoplay = 0;
    // Whether the view has the tables from MindRow on.
    Cell has_insight = 0;
};

// The id is the seat. Only those in the run have a row.
struct SeatRow {
    static constexpr std::size_t table = 2;
    static constexpr int most = seat_count;
    Cell id = 0;
    Cell score = 0;
    Cell kills = 0;
    Cell health = 0;
    Cell max_health = 0;
    // The seat whose drone its player sees: their own, while it lives.
    Cell watching = 0;
    Cell bot = 0;
    std::array<Cell, power_count> power_until{};
    // Upgrades, or `nobody` with no choice to make.
    std::array<Cell, offer_count> offer{};
    std::array<Cell, upgrade_count> upgrades{};
    Cell autoplay = 0;
    // Of its pilot's errand.
    Chooser chooser = Chooser::planner;
};

struct WallRow {
    static constexpr std::size_t table = 3;
    Cell id = 0;
    Cell x = 0;
    Cell y = 0;
    Cell width = 0;
    Cell height = 0;
};

// Only those on or near the viewer's screen; the rest are blips, under the same id.
struct RobotRow {
    static constexpr std::size_t table = 4;
    Cell id = 0;
    Cell x = 0;
    Cell y = 0;
    Cell facing = 0;
    Cell health_percent = 0;
    Tell tell = Tell::none;
    Cell tell_until = 0;
    // Where a dasher will go.
    Cell line = 0;
    RobotKind kind = RobotKind::chaser;
    Alert alert = Alert::none;
    // Where a Stomper will come down.
    Cell mark_x = 0;
    Cell mark_y = 0;
    Chooser chooser = Chooser::planner;
};

// Shots travel once, as a line: where they were at the tick `since`, and their heading.
struct BoltRow {
    static constexpr std::size_t table = 5;
    Cell id = 0;
    Cell x = 0;
    Cell y = 0;
    Cell heading = 0;
    Cell since = 0;
};

struct BulletRow {
    static constexpr std::size_t table = 6;
    Cell id = 0;
    Cell x = 0;
    Cell y = 0;
    Cell heading = 0;
    Cell since = 0;
    Cell seat = 0;
};

struct PickupRow {
    static constexpr std::size_t table = 7;
    Cell id = 0;
    Cell x = 0;
    Cell y = 0;
    Power power = Power::rapid_fire;
    Cell expires_at = 0;
};

struct PadRow {
    static constexpr std::size_t table = 8;
    Cell id = 0;
    // 0 while no robot is on its way.
    Cell opens_at = 0;
    RobotKind kind = RobotKind::chaser;
    Cell x = 0;
    Cell y = 0;
};

// The square of blip_units in which a far robot is.
struct BlipRow {
    static constexpr std::size_t table = 9;
    Cell id = 0;
    Cell column = 0;
    Cell row = 0;
    RobotKind kind = RobotKind::chaser;
};

struct BeaconRow {
    static constexpr std::size_t table = 10;
    static constexpr int most = beacon_count;
    Cell id = 0;
    // It is blue at full_charge.
    Cell charge = 0;
    Cell is_charging = 0;
    Cell x = 0;
    Cell y = 0;
};

struct WreckRow {
    static constexpr std::size_t table = 11;
    Cell id = 0;
    Cell x = 0;
    Cell y = 0;
    // 0 while it slides and hurts.
    Cell fades_at = 0;
    RobotKind kind = RobotKind::chaser;
};

// The rest is the overlay's, for some of the robots that have a row. The id is the robot's.
struct MindRow {
    static constexpr std::size_t table = 12;
    static constexpr int most = 16;
    Cell id = 0;
    // Where it last knew its quarry to be, and when; 0 for never.
    Cell x = 0;
    Cell y = 0;
    Cell seen_at = 0;
    Cell heard_at = 0;
    Cell sound_x = 0;
    Cell sound_y = 0;
    NoiseKind sound = NoiseKind::engine;
    Cell by_radio = 0;
    Role role = Role::none;
    // An index among its candidates.
    Cell chosen = 0;
};

// These two have an id of the robot's times rows_per_mind, plus an index.
constexpr Cell rows_per_mind = 16;

struct CandidateRow {
    static constexpr std::size_t table = 13;
    Cell id = 0;
    Manoeuvre kind = Manoeuvre::hold;
    Cell x = 0;
    Cell y = 0;
    Cell score = 0;
    // In units.
    Cell travel = 0;
    Cell is_hidden = 0;
    Cell support = 0;
};

// The next places on its route.
struct WaypointRow {
    static constexpr std::size_t table = 14;
    Cell id = 0;
    Cell x = 0;
    Cell y = 0;
};

const Schema& schema();

}  // namespace periapsis::wave_defence
