#include "server/games/wave_defence/dials.h"

#include <fmt/format.h>

#include "server/games/wave_defence/map.h"

namespace periapsis::wave_defence {
namespace {

constexpr int whole = Dial::whole;
constexpr int shared = Dial::shared;

std::vector<Dial> rule_dials(Dials& d) {
    return {
        {"drone_radius", &d.drone_radius, 10, 24, "A drone's size", shared},
        {"drone_speed", &d.drone_speed, 50, 2000, "Its top speed, units/s"},
        {"drone_acceleration", &d.drone_acceleration, 100, 100000, "units/s²"},
        {"drone_braking", &d.drone_braking, 100, 100000, "units/s², with no key down"},
        {"normal_health", &d.health[0], 1, 100, "A drone's health on Normal", whole},
        {"easy_health", &d.health[1], 1, 100, "On Easy", whole},
        {"hard_health", &d.health[2], 1, 100, "On Hard", whole},
        {"protection_s", &d.protection_s, 0, 10, "A drone cannot be hurt for this long after a hit"},
        {"fire_rate", &d.fire_rate, 0.5, 60, "Shots a second"},
        {"bullet_damage", &d.bullet_damage, 0.1, 1000, "The health that a bullet takes"},
        {"bullet_speed", &d.bullet_speed, 100, 5000, "units/s", shared},
        {"bullet_radius", &d.bullet_radius, 0, 20, "A bullet's size"},
        {"bullet_range", &d.bullet_range, 100, 3000, "How far it flies"},
        {"key_lock_degrees", &d.key_lock_degrees, 0, 180, "Aim by keys locks on to a robot within this"},
        {"stick_lock_degrees", &d.stick_lock_degrees, 0, 180, "The same for a stick"},
        {"intro_s", &d.intro_s, 0.1, 30, "The pause before a wave"},
        {"choosing_s", &d.choosing_s, 1, 600, "The time to choose an upgrade, in company"},
        {"lost_s", &d.lost_s, 1, 30, "The pause after the last drone falls"},
        {"wave_robots", &d.wave_robots, 1, 1000, "Robots in every wave", whole},
        {"robots_per_wave", &d.robots_per_wave, 0, 100, "More for each wave's number"},
        {"company_share", &d.company_share, 0, 10, "This share more for each further drone"},
        {"max_robots", &d.max_robots, 20, 200, "Robots alive at once; the rest wait", whole},
        {"pad_s", &d.pad_s, 0.1, 10, "How long a pad's ring grows", shared},
        {"pad_clearance", &d.pad_clearance, 0, 320, "A pad this near a drone is not used"},
        {"spawn_gap_s", &d.spawn_gap_s, 0.01, 10, "Between robots, in a small wave"},
        {"spawn_spell_s", &d.spawn_spell_s, 1, 600, "A large wave comes in this time, if the pads allow"},
        {"pace_per_wave", &d.pace_per_wave, 0, 1, "How much robots' speed and fire rate rise each wave"},
        {"pace_last_wave", &d.pace_last_wave, 1, 100, "They rise until this wave", whole},
        {"normal_pace", &d.pace[0], 0.1, 5, "Multiplies them on Normal"},
        {"easy_pace", &d.pace[1], 0.1, 5, "On Easy"},
        {"hard_pace", &d.pace[2], 0.1, 5, "On Hard"},
        {"toughness_per_wave", &d.toughness_per_wave, 0, 1, "How much robots' health compounds each wave"},
        {"toughness_after_wave", &d.toughness_after_wave, 1, 1000, "It starts to after this wave", whole},
        {"wave_points", &d.wave_points, 0, 1000, "For each drone that outlives a wave, times its number",
         whole},
        {"bolt_speed", &d.bolt_speed, 50, 2000, "A robot's shot, units/s", shared},
        {"bolt_radius", &d.bolt_radius, 1, 20, "Its size", shared},
        {"charge_s", &d.charge_s, 0.1, 5, "The warning before a robot fires", shared},
        {"lead", &d.lead, 0, 1, "The share of a drone's motion that robots come to aim ahead by"},
        {"lead_from_wave", &d.lead_from_wave, 0, 100, "It is nothing up to this wave", whole},
        {"lead_full_wave", &d.lead_full_wave, 1, 100, "and whole from this one", whole},
        {"hard_lead", &d.hard_lead, 0, 1, "Added to it on Hard"},
        {"shooter_distance", &d.shooter_distance, 50, 350, "A shooter circles this far off"},
        {"shooter_period_s", &d.shooter_period_s, 0.1, 60, "Between its bolts"},
        {"splinters", &d.splinters, 0, 8, "From a splitter", whole},
        {"dash_warning_s", &d.dash_warning_s, 0.1, 5, "How long a dasher shows its line", shared},
        {"dash_speed", &d.dash_speed, 100, 3000, "units/s", shared},
        {"dash_s", &d.dash_s, 0.1, 3, "How long it dashes", shared},
        {"dash_period_s", &d.dash_period_s, 0.1, 60, "Between dashes"},
        {"tank_distance", &d.tank_distance, 0, 350, "A tank stops this far off"},
        {"tank_period_s", &d.tank_period_s, 0.1, 60, "Between its volleys"},
        {"tank_fan_degrees", &d.tank_fan_degrees, 0, 90, "Between its three bolts"},
        {"sentinel_every", &d.sentinel_every, 1, 100, "Waves from one Sentinel to the next", whole | shared},
        {"sentinel_health_step", &d.sentinel_health_step, 0, 10000, "Each has this much more health"},
        {"sentinel_distance", &d.sentinel_distance, 0, 350, "It stops this far off"},
        {"sentinel_rest_s", &d.sentinel_rest_s, 0.1, 60, "Between its attacks"},
        {"sentinel_ring_bolts", &d.sentinel_ring_bolts, 1, 60, "In a ring blast", whole},
        {"sentinel_spiral_s", &d.sentinel_spiral_s, 0.1, 30, "How long a spiral lasts"},
        {"sentinel_spiral_rate", &d.sentinel_spiral_rate, 1, 30, "Bolts a second in each of its two arms"},
        {"sentinel_spiral_degrees", &d.sentinel_spiral_degrees, 0, 90, "Between them"},
        {"sentinel_robots", &d.sentinel_robots, 0, 12, "Chasers that it lets out at a time", whole},
        {"drop_chance", &d.drop_chance, 0, 1, "That a destroyed robot leaves a power-up"},
        {"pickup_s", &d.pickup_s, 1, 60, "How long that lies"},
        {"pickup_radius", &d.pickup_radius, 4, 60, "Its size", shared},
        {"power_s", &d.power_s, 1, 120, "How long rapid fire, spread shot and speed last", shared},
        {"shield_s", &d.shield_s, 1, 120, "How long the shield lasts", shared},
        {"rapid_fire", &d.rapid_fire, 1, 10, "Multiplies the fire rate"},
        {"spread_degrees", &d.spread_degrees, 0, 90, "Between spread shot's three bullets"},
        {"speed_boost", &d.speed_boost, 0, 5, "The share that the speed power-up adds"},
        {"ram_radius", &d.ram_radius, 0, 60, "A shield destroys robots up to this size"},
        {"fire_rate_step", &d.fire_rate_step, 0, 5, "The share that each fire-rate upgrade adds", shared},
        {"damage_step", &d.damage_step, 0, 5, "The same for damage", shared},
        {"thrusters_step", &d.thrusters_step, 0, 1, "The same for thrusters", shared},
        {"magnet_step", &d.magnet_step, 0, 1000, "The reach that each magnet adds"},
        {"magnet_speed", &d.magnet_speed, 10, 2000, "How fast it draws a power-up, units/s"},
        {"pilot_decision_s", &d.pilot_decision_s, 0.02, 2, "Between the pilot's changes of course"},
        {"pilot_attention", &d.pilot_attention, 1, 1000, "It dodges only this many of the nearest things",
         whole},
        {"pilot_turn_rate", &d.pilot_turn_rate, 0.1, 1000, "How fast it swings its gun, rad/s"},
        {"pilot_aim_degrees", &d.pilot_aim_degrees, 0, 90, "Its aim is off by up to this"},
        {"pilot_distance", &d.pilot_distance, 50, 1000, "It tries to keep robots this far off"},
        {"pilot_reaction_s", &d.pilot_reaction_s, 0, 5, "It notices a bolt after this long"},
        {"pilot_guard_s", &d.pilot_guard_s, 0, 5,
         "It checks each move this far ahead for bolts and wreckage"},
    };
}

std::vector<Dial> tactics_dials(Dials& d) {
    return {
        {"sight_s", &d.sight_s, 0.05, 1, "Between a tactical robot's looks"},
        {"sight_range", &d.sight_range, 400, 740, "How far it sees, and never from off the drone's screen"},
        {"overhead_sight", &d.overhead_sight, 0, 360, "How far a Stomper sees over walls"},
        {"memory_s", &d.memory_s, 3, 600, "How long it remembers a sighting"},
        {"contact_s", &d.contact_s, 1, 10, "It attacks on one this new, and searches from an older one"},
        {"track_s", &d.track_s, 2, 20, "It supposes that a drone holds its course for this long at most"},
        {"radio_radius", &d.radio_radius, 0, 6000, "How far a sighting is passed on"},
        {"radio_delay_s", &d.radio_delay_s, 0, 10, "How long that takes"},
        {"radio_period_s", &d.radio_period_s, 0.2, 10, "Between one robot's reports"},
        {"sound_s", &d.sound_s, 1, 60, "How long it remembers a sound"},
        {"engine_earshot", &d.earshot[0], 0, 6000, "How far a drone at top speed is heard, in the open"},
        {"shot_earshot", &d.earshot[1], 0, 6000, "The same for a shot"},
        {"impact_earshot", &d.earshot[2], 0, 6000, "For a bullet that hits a wall"},
        {"blast_earshot", &d.earshot[3], 0, 6000, "For a robot that is destroyed"},
        {"muffling", &d.muffling, 0.01, 1, "The share of a sound that passes through walls"},
        {"bearing_noise_degrees", &d.bearing_noise_degrees, 0, 180, "A sound's bearing is off by up to this"},
        {"range_noise", &d.range_noise, 0, 0.9, "and its range by up to this share"},
        {"plan_s", &d.plan_s, 0.5, 6, "Between a robot's plans, when nothing happens"},
        {"replan_gap_s", &d.replan_gap_s, 0.1, 3, "The least time between them, whatever happens"},
        {"quarry_shift", &d.quarry_shift, 50, 2000, "A drone that has moved this far calls for a new plan"},
        {"search_reach", &d.search_reach, 300, 6000,
         "The corridors within this of a lost drone are searched first"},
        {"search_lead_s", &d.search_lead_s, 0, 10, "The search along its track begins this far ahead"},
        {"patrol_reach", &d.patrol_reach, 300, 6000, "How far a patrol strays from its post in a maze"},
        {"wounded_share", &d.wounded_share, 0, 0.99, "A robot withdraws at this share of its health"},
        {"withdraw_s", &d.withdraw_s, 0, 60, "For this long, once in its life"},
        {"ambush_s", &d.ambush_s, 0, 60, "How long it lies in wait"},
        {"cunning_rest_s", &d.cunning_rest_s, 0, 60,
         "After a flank or an ambush it goes straight in for this long"},
        {"escort_hurry", &d.escort_hurry, 1, 3,
         "Multiplies an escort's speed on its way back to the Sentinel"},
        {"advice_s", &d.advice_s, 0.5, 6, "How long the advisor's choice holds"},
        {"advise_robots", &d.advise_robots, 0, 1, "1 if robots ask the advisor, in an advised room", whole},
        {"advise_wingmen", &d.advise_wingmen, 0, 1, "1 if pilot bots do; autoplay always does", whole},
        {"stomper_thrust", &d.stomper_thrust, 50, 5000, "A Stomper's acceleration, units/s²"},
        {"fold_s", &d.fold_s, 0.2, 1.5, "How long it folds over its mark", shared},
        {"drop_s", &d.drop_s, 0.05, 0.5, "How long it then falls", shared},
        {"landed_s", &d.landed_s, 0.1, 8, "How long it stays down"},
        {"stomp_rest_s", &d.stomp_rest_s, 0, 60, "From then until it can drop again"},
        {"stomp_radius", &d.stomp_radius, 10, 200, "It hurts within this of the mark", shared},
        {"stomp_damage", &d.stomp_damage, 1, 100, "The health that it takes", whole},
        {"block_s", &d.block_s, 1, 60, "How long it blocks a corridor"},
        {"lead_reach", &d.lead_reach, 100, 2000, "A Stomper this near a drone may lead the attack on it"},
        {"lease_s", &d.lease_s, 1, 120, "It leads for this long"},
        {"lease_progress", &d.lease_progress, 1, 500,
         "and for that long again each time it comes this much nearer"},
        {"wreck_from_radius", &d.wreck_from_radius, 4, 100, "A tactical robot of this size leaves wreckage"},
        {"wreck_radius", &d.wreck_radius, 4, 20, "A piece's size", shared},
        {"wreck_speed", &d.wreck_speed, 50, 1000, "The most that it starts with, units/s"},
        {"wreck_braking", &d.wreck_braking, 50, 5000, "units/s²"},
        {"wreck_damage", &d.wreck_damage, 0, 1000, "The health that it takes from a robot"},
        {"wreck_fade_s", &d.wreck_fade_s, 0.1, 10, "How long it lies, harmless", shared},
    };
}

std::vector<Dial> mission_dials(Dials& d) {
    return {
        {"beacon_s", &d.beacon_s, 0.1, 120, "The time at a beacon that turns it blue"},
        {"beacon_radius", &d.beacon_radius, 28, 110, "A drone must be this near", shared},
        {"beacon_speed", &d.beacon_speed, 1, 2000, "and slower than this, units/s"},
        {"beacon_loudness", &d.beacon_loudness, 0, 20,
         "Meanwhile it hums this many times as loudly as an engine"},
        {"mission_robots", &d.mission_robots, 0, 200, "Robots in a maze, for one drone", whole},
        {"beacon_guards", &d.beacon_guards, 0, 40, "Of those, how many guard each beacon", whole},
        {"guard_reach", &d.guard_reach, 100, 6000,
         "A guard answers reports and sounds only this near its beacon"},
        {"escorts", &d.escorts, 0, 12, "Robots round its Sentinel", whole},
        {"reinforce_s", &d.reinforce_s, 1, 600, "Between classic robots' reinforcements"},
        {"reinforcements", &d.reinforcements, 0, 50, "Robots in each, for one drone", whole},
        {"boost", &d.boost, 0, 3, "The share of speed that a boost adds"},
        {"boost_s", &d.boost_s, 0.1, 10, "How long it lasts"},
        {"boost_period_s", &d.boost_period_s, 0.1, 60, "From one boost to the next", shared},
    };
}

}  // namespace

std::vector<Dial> list_dials(Dials& dials) {
    std::vector<Dial> list = rule_dials(dials);
    for (const std::vector<Dial>& more : {tactics_dials(dials), mission_dials(dials)})
        list.insert(list.end(), more.begin(), more.end());
    for (std::size_t kind = 0; kind < robot_kind_count; ++kind) {
        RobotDials& robot = dials.robots[kind];
        const auto name = [kind](const char* figure) {
            return fmt::format("{}_{}", robot_names[kind], figure);
        };
        list.push_back({name("health"), &robot.health, 0.1, 100000, "This robot's health"});
        list.push_back({name("speed"), &robot.speed, 10, 1000, "Its speed in the first wave, units/s"});
        list.push_back({name("radius"), &robot.radius, 4, max_body_radius, "Its size", shared});
        list.push_back({name("points"), &robot.points, 0, 10000, "For destroying it", whole});
        if (robot.from_wave == 0) continue;
        list.push_back({name("from_wave"), &robot.from_wave, 1, 1000, "The first wave that has it", whole});
        list.push_back({name("weight"), &robot.weight, 0, 100, "How common it is, beside the others"});
    }
    return list;
}

}  // namespace periapsis::wave_defence
