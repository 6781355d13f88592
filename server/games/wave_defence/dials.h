// Every figure of wave defence. dials.cpp names and explains them. Lengths are the arena's units.
#pragma once

#include "common/games/wave_defence.h"
#include "server/games/game.h"

namespace periapsis::wave_defence {

// In the order of Difficulty: normal, easy, hard.
using ByDifficulty = std::array<double, 3>;

struct RobotDials {
    double health = 1;
    double speed = 0;
    double radius = 0;
    double points = 0;
    // These two only for those that come through the pads.
    double from_wave = 0;
    double weight = 0;
};

struct Dials {
    double drone_radius = 14;
    double drone_speed = 290;
    double drone_acceleration = 3000;
    double drone_braking = 3600;
    ByDifficulty health{5, 6, 4};
    double protection_s = 1;

    double fire_rate = 6;
    double bullet_damage = 1;
    double bullet_speed = 950;
    double bullet_radius = 4;
    double bullet_range = 900;
    double key_lock_degrees = 12;
    double stick_lock_degrees = 8;

    double intro_s = 2;
    double choosing_s = 20;
    double lost_s = 3;
    double wave_robots = 4;
    double robots_per_wave = 2;
    double company_share = 0.5;
    double max_robots = 200;
    double pad_s = 1;
    double pad_clearance = 300;
    // Without the second, a late wave would trickle in for minutes and never press anyone.
    double spawn_gap_s = 0.6;
    double spawn_spell_s = 6;
    double pace_per_wave = 0.03;
    double pace_last_wave = 15;
    // One health point either way is worth only a wave, so the robots' pace differs too.
    ByDifficulty pace{1, 0.85, 1.15};
    // Upgrades multiply, and waves only add. Without this, a drone that got so far would never fall.
    double toughness_per_wave = 0.07;
    double toughness_after_wave = 10;
    double wave_points = 50;

    std::array<RobotDials, robot_kind_count> robots{{
        {2, 150, 14, 10, 1, 5},
        {3, 110, 15, 20, 2, 3},
        {8, 70, 22, 30, 3, 1.5},
        {3, 120, 15, 25, 4, 2},
        {16, 55, 26, 60, 6, 1},
        {1, 230, 8, 5},
        {150, 45, 56, 1000},
        {10, 200, 24, 80, 3, 1},
    }};
    double bolt_speed = 260;
    double bolt_radius = 6;
    double charge_s = 0.6;
    double lead = 0.5;
    double lead_from_wave = 2;
    double lead_full_wave = 12;
    double hard_lead = 0.1;
    double shooter_distance = 320;
    double shooter_period_s = 2.2;
    double splinters = 3;
    double dash_warning_s = 0.7;
    double dash_speed = 700;
    double dash_s = 0.55;
    double dash_period_s = 3;
    double tank_distance = 240;
    double tank_period_s = 3;
    double tank_fan_degrees = 15;
    double sentinel_every = 5;
    double sentinel_health_step = 75;
    double sentinel_distance = 220;
    double sentinel_rest_s = 2;
    double sentinel_ring_bolts = 20;
    double sentinel_spiral_s = 3;
    double sentinel_spiral_rate = 8;
    double sentinel_spiral_degrees = 14;
    double sentinel_robots = 3;

    double drop_chance = 0.1;
    double pickup_s = 10;
    double pickup_radius = 16;
    double power_s = 10;
    double shield_s = 7;
    double rapid_fire = 2;
    double spread_degrees = 11;
    double speed_boost = 0.35;
    double ram_radius = 15;

    double fire_rate_step = 0.12;
    double damage_step = 0.2;
    double thrusters_step = 0.08;
    double magnet_step = 130;
    double magnet_speed = 380;

    // With perfect reflexes it is never hit, and would leave its team-mates nothing to do.
    double pilot_decision_s = 0.33;
    double pilot_attention = 3;
    double pilot_turn_rate = 2.6;
    double pilot_aim_degrees = 13;
    double pilot_distance = 300;
    double pilot_reaction_s = 0.55;
    double pilot_guard_s = 2.5;

    double sight_s = 0.2;
    double sight_range = 600;
    double overhead_sight = 260;
    double memory_s = 38;
    double contact_s = 2;
    double track_s = 5;
    // With the whole maze in reach, one sighting would bring every robot, and hiding would be no use.
    double radio_radius = 2200;
    double radio_delay_s = 0.5;
    double radio_period_s = 1;
    double sound_s = 10;
    std::array<double, noise_kind_count> earshot{700, 2000, 1000, 2400};
    double muffling = 0.25;
    double bearing_noise_degrees = 12;
    double range_noise = 0.2;

    double plan_s = 3;
    double replan_gap_s = 0.65;
    double quarry_shift = 180;
    // About as far as a drone flies in four seconds.
    double search_reach = 1200;
    double search_lead_s = 2;
    double patrol_reach = 700;
    double wounded_share = 0.4;
    double withdraw_s = 6;
    double ambush_s = 4;
    double cunning_rest_s = 6;
    double escort_hurry = 1.4;
    double advice_s = 3;
    double advise_robots = 1;
    double advise_wingmen = 0;

    double stomper_thrust = 300;
    double fold_s = 1.3;
    double drop_s = 0.2;
    double landed_s = 1.2;
    double stomp_rest_s = 3;
    double stomp_radius = 60;
    double stomp_damage = 2;
    double block_s = 5;
    double lead_reach = 560;
    double lease_s = 12;
    double lease_progress = 20;

    double wreck_from_radius = 24;
    double wreck_radius = 8;
    double wreck_speed = 300;
    double wreck_braking = 240;
    double wreck_damage = 2;
    double wreck_fade_s = 2;

    double beacon_s = 12.7;
    // Room to dodge in, without which few drones would outlive one beacon.
    double beacon_radius = 70;
    double beacon_speed = 40;
    double beacon_loudness = 5;
    double mission_robots = 64;
    // Without guards, the first alarm would empty the maze, and the other beacons would be a stroll.
    double beacon_guards = 3;
    double guard_reach = 900;
    double escorts = 4;
    double reinforce_s = 20;
    double reinforcements = 2;
    double boost = 0.8;
    double boost_s = 1;
    double boost_period_s = 5;

    const RobotDials& robot(RobotKind kind) const { return robots[static_cast<std::size_t>(kind)]; }
};

std::vector<Dial> list_dials(Dials& dials);

}  // namespace periapsis::wave_defence
