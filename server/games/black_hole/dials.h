// The arena's dials. Lengths are in px, and kicks in px/s.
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

struct Dials : DialSet {
    DIAL(width, 1000, 400, 4000, "The field's width, px", shared);
    DIAL(height, 640, 400, 4000, "The field's height, px", shared);
    DIAL(wins, 3, 1, 9, "Rounds that win the match", whole | shared);
    DIAL(countdown_s, 3, 0.1, 30, "The countdown before a round");
    DIAL(scored_s, 2.5, 0.1, 30, "The pause after a round");
    // As far out as the short side allows, which gives a new player the longest to react.
    DIAL(spawn_distance, 290, 50, 2000, "From the hole to each spawn, px, if the field allows");
    DIAL(spawn_turn_degrees, 75, 0, 360, "How far the spawns rotate each round");

    DIAL(ship_radius, 16, 4, 60, "A ship's radius, px", shared);
    DIAL(thrust, 950, 50, 10000, "A ship's acceleration, px/s²");
    DIAL(max_speed, 760, 50, 3000, "A ship's top speed, px/s");
    DIAL(damping, 0.992, 0.5, 1, "The share of its speed that a ship keeps each tick");
    DIAL(turn_rate, 7, 0.1, 200, "How fast a ship's nose swings, rad/s");
    DIAL(coast_face_speed, 60, 0, 3000, "A ship that coasts faster faces its path, px/s");
    DIAL(wall_bounce, 0.7, 0, 1, "Restitution at a wall");
    DIAL(collision_bounce, 0.9, 0, 1, "Restitution between ships");
    DIAL(collision_strength, 2, 0, 10, "Multiplies the impulse between ships");

    DIAL(hole_radius, 12, 1, 200, "The hole's radius at the start of a round, px");
    DIAL(hole_growth, 1.6, 0.1, 100, "The hole's growth, which ends a stalled round, px/s");
    DIAL(hole_strength, 950, 0, 10000, "Gravity at the capture ring, px/s²");
    DIAL(capture_gap, 95, 0, 500, "From the hole's edge to the capture ring, px", shared);
    DIAL(gravity_cap, 6000, 0, 50000, "The strongest gravity, px/s²");
    DIAL(gravity_min_distance, 8, 1, 100, "Gravity grows no further within this, px");
    DIAL(horizon_overlap, 0.5, 0, 1, "A ship dies this share of its radius from the hole");
    DIAL(sudden_death_warning_s, 5, 0, 60, "The warning before timed sudden death");
    DIAL(sudden_death_growth, 14, 0, 500, "The hole's extra growth in sudden death, px/s");
    DIAL(sudden_death_auto_rate, 3, 0, 20, "Multiplies that growth once only bots are left");

    DIAL(recharge_s, 4.5, 0.2, 60, "From no charge to full");
    DIAL(pulse_strength, 2000, 0, 20000, "The kick at point-blank, px/s");
    DIAL(pulse_radius, 340, 1, 2000, "A pulse's reach, px", shared);
    DIAL(pulse_falloff, 1.7, 0, 10, "The exponent by which a pulse weakens with distance");
    DIAL(pulse_min, 0.12, 0, 1, "The share of the kick at the edge of its reach");

    DIAL(bomb_strength, 2000, 0, 20000, "The blast's kick, px/s");
    DIAL(bomb_fuse_s, 30, 0.1, 120, "Until a bomb goes off by itself");
    DIAL(bomb_radius, 10, 1, 60, "What a bullet or meteor must touch, px", shared);
    DIAL(bomb_blast_radius, 150, 1, 2000, "The blast's reach, px", shared);
    DIAL(bomb_full_radius, 30, 1, 2000, "The blast is at full strength within this, px");
    DIAL(bomb_trigger_radius, 30, 0, 500, "A ship sets a bomb off within this, px", shared);
    DIAL(bomb_arm_distance, 90, 0, 1000, "A bomb arms for each player once this far off, px");
    DIAL(bomb_arm_delay_s, 0.5, 0, 30, "Nothing sets a bomb off sooner than this");
    DIAL(bomb_pulse_radius, 240, 0, 2000, "A pulse sets a bomb off within this, px");

    DIAL(gun_strength, 1000, 0, 20000, "A bullet's kick, px/s");
    // At 1 every bullet sends a ship off at top speed, and the gun wins nine matches in ten against the
    // pulse.
    DIAL(gun_kick_scale, 0.33, 0, 10, "The share of a bullet's kick that a ship feels");
    DIAL(gun_rate, 10, 0.5, 60, "Shots a second");
    DIAL(gun_shots, 20, 1, 1000, "Shots in a full charge", whole);
    DIAL(bullet_speed, 900, 50, 10000, "A bullet's speed at launch, px/s");
    DIAL(bullet_life_s, 1.2, 0.1, 5, "How long a bullet flies");
    DIAL(homing_radius, 220, 0, 2000, "A bullet turns towards targets within this, px");
    DIAL(homing_cone_degrees, 75, 0, 360, "The whole cone in which a bullet sees targets");
    DIAL(homing_rate, 3, 0, 100, "How fast a bullet turns, rad/s");
    DIAL(bullet_deflection, 900, 0, 20000, "A pulse's or blast's kick on a bullet, px/s");
    DIAL(homing_pause_s, 0.25, 0, 5, "How long a deflected bullet does not home");

    DIAL(meteor_low_s, 12, 1, 600, "Between volleys, for meteors=low");
    DIAL(meteor_medium_s, 7, 1, 600, "Between volleys, for meteors=medium");
    DIAL(meteor_high_s, 4, 1, 600, "Between volleys, for meteors=high");
    DIAL(meteor_min_count, 3, 1, 20, "The fewest meteors in a volley", whole);
    DIAL(meteor_max_count, 5, 1, 20, "The most meteors in a volley", whole);
    DIAL(meteor_min_radius, 8, 1, 60, "The smallest meteor's radius, px");
    DIAL(meteor_max_radius, 14, 1, 60, "The largest meteor's radius, px");
    DIAL(meteor_min_speed, 220, 50, 10000, "The slowest meteor's speed, px/s");
    DIAL(meteor_max_speed, 340, 50, 10000, "The fastest meteor's speed, px/s");
    DIAL(meteor_spread_degrees, 50, 0, 160, "The fan of directions a volley may take");
    DIAL(meteor_kick, 180, 0, 20000, "A meteor's kick on a ship, px/s");
    DIAL(meteor_push, 0.35, 0, 10, "The share of a weapon's kick that a meteor feels");

    DIAL(bot_cycle_s, 3, 0.1, 60, "The cycle in which a pulse bot hunts and rests");
    DIAL(bot_wall_margin, 75, 1, 500, "Bots steer off a wall within this, px");
    DIAL(bot_standoff, 95, 0, 1000, "A bot's distance from its foe, before its level's gap and pad, px");
    DIAL(bot_standoff_spread, 20, 0, 1000, "Each round, a bot's standoff varies by up to this, px");
    DIAL(bot_cruise_speed, 500, 10, 3000, "How fast a bot chases, px/s");
    DIAL(bot_orbit_speed, 200, 10, 3000, "How fast a resting bot circles, px/s");
    DIAL(bot_bomb_near, 90, 0, 2000, "A bot bombs a foe that is further than this, px");
    DIAL(bot_bomb_far, 200, 0, 2000, "A bot bombs a foe that is nearer than this, px");
    DIAL(wiggle_turn_s, 1, 0, 60, "The longest that wiggle keeps a direction");
    DIAL(shark_retreat_s, 0.5, 0, 60, "How long shark backs off after contact");
    DIAL(simple_min_thrust, 0.5, 0, 1, "The least thrust of chicken and shark");
    DIAL(advice_period_s, 4, 1, 60, "Between one bot's questions to the advisor");
    DIAL(advice_s, 6, 0, 60, "How long an answer biases a bot's steering");
    DIAL(advice_weight, 0.7, 0, 1, "The answer's share in that steering");
    DIAL(advised_bots, 8, 0, 8, "In an advised room, only the first so many bots ask", whole);
    BotTraits bots;

    void list_arrays(std::vector<Dial>& dials);
};

}  // namespace periapsis::black_hole
