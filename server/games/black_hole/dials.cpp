#include "server/games/black_hole/dials.h"

#include <fmt/format.h>

namespace periapsis::black_hole {
namespace {

constexpr int whole = Dial::whole;
constexpr int shared = Dial::shared;

std::vector<Dial> rule_dials(Dials& d) {
    return {
        {"width", &d.width, 400, 4000, "The field's width, px", shared},
        {"height", &d.height, 400, 4000, "The field's height, px", shared},
        {"wins", &d.wins, 1, 9, "Rounds that win the match", whole | shared},
        {"countdown_s", &d.countdown_s, 0.1, 30, "The countdown before a round"},
        {"scored_s", &d.scored_s, 0.1, 30, "The pause after a round"},
        {"spawn_distance", &d.spawn_distance, 50, 2000,
         "From the hole to each spawn, px, if the field allows"},
        {"spawn_turn_degrees", &d.spawn_turn_degrees, 0, 360, "How far the spawns rotate each round"},

        {"ship_radius", &d.ship_radius, 4, 60, "px", shared},
        {"thrust", &d.thrust, 50, 10000, "A ship's acceleration, px/s²"},
        {"max_speed", &d.max_speed, 50, 3000, "A ship's top speed, px/s"},
        {"damping", &d.damping, 0.5, 1, "The share of its speed that a ship keeps each tick"},
        {"turn_rate", &d.turn_rate, 0.1, 200, "How fast a ship's nose swings, rad/s"},
        {"coast_face_speed", &d.coast_face_speed, 0, 3000, "A ship that coasts faster faces its path, px/s"},
        {"wall_bounce", &d.wall_bounce, 0, 1, "Restitution at a wall"},
        {"collision_bounce", &d.collision_bounce, 0, 1, "Restitution between ships"},
        {"collision_strength", &d.collision_strength, 0, 10, "Multiplies the impulse between ships"},

        {"hole_radius", &d.hole_radius, 1, 200, "At the start of a round, px"},
        {"hole_growth", &d.hole_growth, 0.1, 100, "px/s; it is what ends a round that nobody ends"},
        {"hole_strength", &d.hole_strength, 0, 10000, "Gravity at the capture ring, px/s²"},
        {"capture_gap", &d.capture_gap, 0, 500, "From the hole's edge to the capture ring, px", shared},
        {"gravity_cap", &d.gravity_cap, 0, 50000, "The strongest gravity, px/s²"},
        {"gravity_min_distance", &d.gravity_min_distance, 1, 100, "Gravity grows no further within this, px"},
        {"horizon_overlap", &d.horizon_overlap, 0, 1, "A ship dies this share of its radius from the hole"},
        {"sudden_death_warning_s", &d.sudden_death_warning_s, 0, 60, "The warning before timed sudden death"},
        {"sudden_death_growth", &d.sudden_death_growth, 0, 500, "The hole's extra growth in it, px/s"},
        {"sudden_death_auto_rate", &d.sudden_death_auto_rate, 0, 20,
         "Multiplies that once only bots are left"},

        {"recharge_s", &d.recharge_s, 0.2, 60, "From no charge to full"},
        {"pulse_strength", &d.pulse_strength, 0, 20000, "The kick at point-blank, px/s"},
        {"pulse_radius", &d.pulse_radius, 1, 2000, "A pulse's reach, px", shared},
        {"pulse_falloff", &d.pulse_falloff, 0, 10, "The exponent by which it weakens"},
        {"pulse_min", &d.pulse_min, 0, 1, "The share of the kick at the edge of its reach"},

        {"bomb_strength", &d.bomb_strength, 0, 20000, "The blast's kick, px/s"},
        {"bomb_fuse_s", &d.bomb_fuse_s, 0.1, 120, "Until a bomb goes off by itself"},
        {"bomb_radius", &d.bomb_radius, 1, 60, "What a bullet or meteor must touch, px", shared},
        {"bomb_blast_radius", &d.bomb_blast_radius, 1, 2000, "The blast's reach, px", shared},
        {"bomb_full_radius", &d.bomb_full_radius, 1, 2000, "The blast is at full strength within this, px"},
        {"bomb_trigger_radius", &d.bomb_trigger_radius, 0, 500, "A ship sets it off within this, px", shared},
        {"bomb_arm_distance", &d.bomb_arm_distance, 0, 1000, "It arms for each player once this far off, px"},
        {"bomb_arm_delay_s", &d.bomb_arm_delay_s, 0, 30, "Nothing sets it off sooner"},
        {"bomb_pulse_radius", &d.bomb_pulse_radius, 0, 2000, "A pulse sets it off within this, px"},

        {"gun_strength", &d.gun_strength, 0, 20000, "A bullet's kick, px/s"},
        {"gun_kick_scale", &d.gun_kick_scale, 0, 10, "The share of that which a ship feels"},
        {"gun_rate", &d.gun_rate, 0.5, 60, "Shots a second"},
        {"gun_shots", &d.gun_shots, 1, 1000, "Shots in a full charge", whole},
        {"bullet_speed", &d.bullet_speed, 50, 10000, "At launch, px/s"},
        {"bullet_life_s", &d.bullet_life_s, 0.1, 5, "How long a bullet flies"},
        {"homing_radius", &d.homing_radius, 0, 2000, "A bullet turns towards targets within this, px"},
        {"homing_cone_degrees", &d.homing_cone_degrees, 0, 360, "The whole cone in which it sees them"},
        {"homing_rate", &d.homing_rate, 0, 100, "How fast it turns, rad/s"},
        {"bullet_deflection", &d.bullet_deflection, 0, 20000, "A pulse's or blast's kick on a bullet, px/s"},
        {"homing_pause_s", &d.homing_pause_s, 0, 5, "How long a deflected bullet does not home"},

        {"meteor_low_s", &d.meteor_low_s, 1, 600, "Between volleys, for meteors=low"},
        {"meteor_medium_s", &d.meteor_medium_s, 1, 600, "Between volleys, for meteors=medium"},
        {"meteor_high_s", &d.meteor_high_s, 1, 600, "Between volleys, for meteors=high"},
        {"meteor_min_count", &d.meteor_min_count, 1, 20, "The fewest meteors in a volley", whole},
        {"meteor_max_count", &d.meteor_max_count, 1, 20, "The most", whole},
        {"meteor_min_radius", &d.meteor_min_radius, 1, 60, "px"},
        {"meteor_max_radius", &d.meteor_max_radius, 1, 60, "px"},
        {"meteor_min_speed", &d.meteor_min_speed, 50, 10000, "px/s"},
        {"meteor_max_speed", &d.meteor_max_speed, 50, 10000, "px/s"},
        {"meteor_spread_degrees", &d.meteor_spread_degrees, 0, 160,
         "The fan of directions a volley may take"},
        {"meteor_kick", &d.meteor_kick, 0, 20000, "On a ship, px/s"},
        {"meteor_push", &d.meteor_push, 0, 10, "The share of a weapon's kick that a meteor feels"},

        {"bot_cycle_s", &d.bot_cycle_s, 0.1, 60, "The cycle in which a pulse bot hunts and rests"},
        {"bot_wall_margin", &d.bot_wall_margin, 1, 500, "Bots steer off a wall within this, px"},
        {"bot_standoff", &d.bot_standoff, 0, 1000, "From the foe, before a level's gap and pad, px"},
        {"bot_standoff_spread", &d.bot_standoff_spread, 0, 1000,
         "Each round, a bot's own differs by up to this, px"},
        {"bot_cruise_speed", &d.bot_cruise_speed, 10, 3000, "How fast a bot chases, px/s"},
        {"bot_orbit_speed", &d.bot_orbit_speed, 10, 3000, "How fast it circles when it rests, px/s"},
        {"bot_bomb_near", &d.bot_bomb_near, 0, 2000, "A bot bombs a foe that is further than this, px"},
        {"bot_bomb_far", &d.bot_bomb_far, 0, 2000, "and nearer than this, px"},
        {"wiggle_turn_s", &d.wiggle_turn_s, 0, 60, "The longest that wiggle keeps a direction"},
        {"shark_retreat_s", &d.shark_retreat_s, 0, 60, "How long shark backs off after contact"},
        {"simple_min_thrust", &d.simple_min_thrust, 0, 1, "The least thrust of chicken and shark"},
        {"advice_period_s", &d.advice_period_s, 1, 60, "Between one bot's questions to the advisor"},
        {"advice_s", &d.advice_s, 0, 60, "How long an answer biases its steering"},
        {"advice_weight", &d.advice_weight, 0, 1, "The answer's share in it"},
        {"advised_bots", &d.advised_bots, 0, 8, "In an advised room, only the first so many bots ask",
         Dial::whole},
    };
}

void add_traits(BotTraits& t, std::vector<Dial>& dials) {
    const auto add = [&dials](const char* name, ByLevel& values, double low, double high, const char* help) {
        for (std::size_t level = 0; level < values.size(); ++level) {
            dials.push_back({fmt::format("level{}_{}", level + 1, name), &values[level], low, high, help});
        }
    };
    add("nav_margin", t.nav_margin, 0, 1000, "Plans its way this far from the hole's edge, px");
    add("panic_margin", t.panic_margin, 0, 1000, "Drops everything rather than come this near it, px");
    add("decision_s", t.decision_s, 0, 5, "Between decisions");
    add("prediction_s", t.prediction_s, 0, 5, "How far ahead it places the foe");
    add("pursuit", t.pursuit, 0, 1, "The share of each cycle in which a pulse bot hunts");
    add("aggression_pad", t.aggression_pad, -500, 500, "Keeps this much further off, px");
    add("pulse_range", t.pulse_range, 0, 1, "The share of a pulse's reach that it uses");
    add("pulse_alignment", t.pulse_alignment, -1, 1, "The least cosine between its shove and the hole");
    add("pulse_gap", t.pulse_gap, -500, 500, "Keeps this much further off with a pulse, px");
    add("pulse_chance", t.pulse_chance, 0, 1, "That it takes an opening");
    add("pulse_power", t.pulse_power, 0, 10, "Multiplies its pulse");
    add("bomb_chance", t.bomb_chance, 0, 1, "That it bombs, at each decision with the foe placed for it");
    add("gun_range", t.gun_range, 0, 5000, "Fires within this, px");
    add("gun_min_range", t.gun_min_range, 0, 5000, "Holds fire within this, px");
    add("gun_lead_s", t.gun_lead_s, 0, 5, "How far ahead it aims");
    add("gun_tolerance_rad", t.gun_tolerance_rad, 0, 4, "Fires with its nose this far off");
    add("gun_scatter_rad", t.gun_scatter_rad, 0, 7, "The whole cone in which its bullets leave");
    add("gun_homing", t.gun_homing, 0, 10, "Multiplies its bullets' homing");
    add("gun_power", t.gun_power, 0, 10, "Multiplies their kick");
    add("gun_interval", t.gun_interval, 1, 100, "Multiplies the time between its shots");
    add("gun_standoff", t.gun_standoff, -500, 1000, "Keeps this much further off with a gun, px");
}

}  // namespace

std::vector<Dial> list_dials(Dials& dials) {
    std::vector<Dial> list = rule_dials(dials);
    add_traits(dials.bots, list);
    return list;
}

}  // namespace periapsis::black_hole
