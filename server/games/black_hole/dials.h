// Every figure of the arena's rules. dials.cpp names and explains them. Lengths are px, and kicks px/s.
#pragma once

#include <array>
#include <vector>

#include "server/games/game.h"

namespace periapsis::black_hole {

// One for each bot level.
using ByLevel = std::array<double, 3>;

struct BotTraits {
    ByLevel nav_margin{120, 134, 146};
    ByLevel panic_margin{110, 114, 118};
    ByLevel decision_s{0.16, 0.09, 0.05};
    ByLevel prediction_s{0.15, 0.34, 0.52};
    ByLevel pursuit{0.35, 0.68, 1};
    ByLevel aggression_pad{50, 60, 0};
    ByLevel pulse_range{0.45, 0.72, 1};
    ByLevel pulse_alignment{0.55, 0.30, -0.10};
    ByLevel pulse_gap{35, 10, -40};
    ByLevel pulse_chance{0.28, 0.62, 1};
    ByLevel pulse_power{1, 1, 1};
    ByLevel bomb_chance{0, 0.10, 0.40};
    ByLevel gun_range{300, 450, 450};
    ByLevel gun_min_range{0, 0, 0};
    ByLevel gun_lead_s{0, 0.06, 0.16};
    ByLevel gun_tolerance_rad{0.70, 0.40, 0.18};
    ByLevel gun_scatter_rad{2.20, 1.20, 0.10};
    ByLevel gun_homing{1, 1, 1};
    ByLevel gun_power{0.75, 0.75, 0.75};
    ByLevel gun_interval{7, 3.75, 1.4};
    ByLevel gun_standoff{110, 80, 150};
};

struct Dials {
    double width = 1000;
    double height = 640;
    double wins = 3;
    double countdown_s = 3;
    double scored_s = 2.5;
    // As far out as the short side allows, which gives a new player the longest to react.
    double spawn_distance = 290;
    double spawn_turn_degrees = 75;

    double ship_radius = 16;
    double thrust = 950;
    double max_speed = 760;
    double damping = 0.992;
    double turn_rate = 7;
    double coast_face_speed = 60;
    double wall_bounce = 0.7;
    double collision_bounce = 0.9;
    double collision_strength = 2;

    double hole_radius = 12;
    double hole_growth = 1.6;
    double hole_strength = 950;
    double capture_gap = 95;
    double gravity_cap = 6000;
    double gravity_min_distance = 8;
    double horizon_overlap = 0.5;
    double sudden_death_warning_s = 5;
    double sudden_death_growth = 14;
    double sudden_death_auto_rate = 3;

    double recharge_s = 4.5;
    double pulse_strength = 2000;
    double pulse_radius = 340;
    double pulse_falloff = 1.7;
    double pulse_min = 0.12;

    double bomb_strength = 2000;
    double bomb_fuse_s = 30;
    double bomb_radius = 10;
    double bomb_blast_radius = 150;
    double bomb_full_radius = 30;
    double bomb_trigger_radius = 30;
    double bomb_arm_distance = 90;
    double bomb_arm_delay_s = 0.5;
    double bomb_pulse_radius = 240;

    double gun_strength = 1000;
    // At 1 every bullet sends a ship off at top speed, and the gun wins nine matches in ten against the
    // pulse.
    double gun_kick_scale = 0.33;
    double gun_rate = 10;
    double gun_shots = 20;
    double bullet_speed = 900;
    double bullet_life_s = 1.2;
    double homing_radius = 220;
    double homing_cone_degrees = 75;
    double homing_rate = 3;
    double bullet_deflection = 900;
    double homing_pause_s = 0.25;

    double meteor_low_s = 12;
    double meteor_medium_s = 7;
    double meteor_high_s = 4;
    double meteor_min_count = 3;
    double meteor_max_count = 5;
    double meteor_min_radius = 8;
    double meteor_max_radius = 14;
    double meteor_min_speed = 220;
    double meteor_max_speed = 340;
    double meteor_spread_degrees = 50;
    double meteor_kick = 180;
    double meteor_push = 0.35;

    double bot_cycle_s = 3;
    double bot_wall_margin = 75;
    double bot_standoff = 95;
    double bot_standoff_spread = 20;
    double bot_cruise_speed = 500;
    double bot_orbit_speed = 200;
    double bot_bomb_near = 90;
    double bot_bomb_far = 200;
    double wiggle_turn_s = 1;
    double shark_retreat_s = 0.5;
    double simple_min_thrust = 0.5;
    double advice_period_s = 4;
    double advice_s = 6;
    double advice_weight = 0.7;
    double advised_bots = 8;
    BotTraits bots;
};

std::vector<Dial> list_dials(Dials& dials);

}  // namespace periapsis::black_hole
