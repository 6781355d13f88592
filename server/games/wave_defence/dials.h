// Wave defence's dials. Lengths are in the arena's units.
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
    // These two apply only to robots that spawn from pads.
    double from_wave = 0;
    double weight = 0;
};

struct Dials : DialSet {
    DIAL(drone_radius, 14, 10, 24, "A drone's radius", shared);
    DIAL(drone_speed, 290, 50, 2000, "A drone's top speed, units/s");
    DIAL(drone_acceleration, 3000, 100, 100000, "A drone's acceleration, units/s²");
    DIAL(drone_braking, 3600, 100, 100000, "A drone's braking with no key down, units/s²");
    ByDifficulty health{5, 6, 4};
    DIAL(protection_s, 1, 0, 10, "A drone cannot be hurt for this long after a hit");

    DIAL(fire_rate, 6, 0.5, 60, "Shots a second");
    DIAL(bullet_damage, 1, 0.1, 1000, "The health that a bullet takes");
    DIAL(bullet_speed, 950, 100, 5000, "A bullet's speed, units/s", shared);
    DIAL(bullet_radius, 4, 0, 20, "A bullet's radius");
    DIAL(bullet_range, 900, 100, 3000, "How far a bullet flies");
    DIAL(key_lock_degrees, 12, 0, 180, "Aim by keys locks on to a robot within this");
    DIAL(stick_lock_degrees, 8, 0, 180, "Aim by stick locks on to a robot within this");

    DIAL(intro_s, 2, 0.1, 30, "The pause before a wave");
    DIAL(choosing_s, 20, 1, 600, "The time to choose an upgrade, with two or more people");
    DIAL(lost_s, 3, 1, 30, "The pause after the last drone falls");
    DIAL(wave_robots, 4, 1, 1000, "Robots in every wave", whole);
    DIAL(robots_per_wave, 2, 0, 100, "Further robots, multiplied by the wave's number");
    DIAL(company_share, 0.5, 0, 10, "The share of extra robots for each further drone");
    DIAL(max_robots, 200, 20, 200, "Robots alive at once; the rest wait", whole);
    DIAL(pad_s, 1, 0.1, 10, "How long a pad's ring grows", shared);
    DIAL(pad_clearance, 300, 0, 320, "A pad this near a drone is not used");
    // Without spawn_spell_s, a late wave would trickle in for minutes and never threaten anyone.
    DIAL(spawn_gap_s, 0.6, 0.01, 10, "The time between robots in a small wave");
    DIAL(spawn_spell_s, 6, 1, 600, "A large wave comes in this time, if the pads allow");
    DIAL(pace_per_wave, 0.03, 0, 1, "How much robots' speed and fire rate rise each wave");
    DIAL(pace_last_wave, 15, 1, 100, "The last wave in which robots' pace rises", whole);
    // One health point more or less changes a run by only about a wave, so difficulty also sets the robots'
    // pace.
    ByDifficulty pace{1, 0.85, 1.15};
    // Upgrades multiply a drone's power, while waves only add robots. Without this, a strong drone would
    // never fall.
    DIAL(toughness_per_wave, 0.07, 0, 1, "How much robots' health compounds each wave");
    DIAL(toughness_after_wave, 10, 1, 1000, "Robots' health starts to grow after this wave", whole);
    DIAL(wave_points, 50, 0, 1000, "For surviving a wave, multiplied by its number", whole);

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
    DIAL(bolt_speed, 260, 50, 2000, "The speed of a robot's shot, units/s", shared);
    DIAL(bolt_radius, 6, 1, 20, "The radius of a robot's shot", shared);
    DIAL(charge_s, 0.6, 0.1, 5, "The warning before a robot fires", shared);
    DIAL(lead, 0.5, 0, 1, "How far robots lead a moving drone, as a share of a perfect lead");
    DIAL(lead_from_wave, 2, 0, 100, "Robots do not lead their shots up to this wave", whole);
    DIAL(lead_full_wave, 12, 1, 100, "Robots lead their shots fully from this wave", whole);
    DIAL(hard_lead, 0.1, 0, 1, "Added to lead on Hard");
    DIAL(shooter_distance, 320, 50, 350, "A shooter circles this far off");
    DIAL(shooter_period_s, 2.2, 0.1, 60, "The time between a shooter's bolts");
    DIAL(splinters, 3, 0, 8, "Splinters from one splitter", whole);
    DIAL(dash_warning_s, 0.7, 0.1, 5, "How long a dasher shows its line", shared);
    DIAL(dash_speed, 700, 100, 3000, "The speed of a dash, units/s", shared);
    DIAL(dash_s, 0.55, 0.1, 3, "How long a dash lasts", shared);
    DIAL(dash_period_s, 3, 0.1, 60, "The time between dashes");
    DIAL(tank_distance, 240, 0, 350, "A tank stops this far off");
    DIAL(tank_period_s, 3, 0.1, 60, "The time between a tank's volleys");
    DIAL(tank_fan_degrees, 15, 0, 90, "The angle between a tank's three bolts");
    DIAL(sentinel_every, 5, 1, 100, "Waves from one Sentinel to the next", whole | shared);
    DIAL(sentinel_health_step, 75, 0, 10000, "Each Sentinel has this much more health");
    DIAL(sentinel_distance, 220, 0, 350, "The Sentinel stops this far off");
    DIAL(sentinel_rest_s, 2, 0.1, 60, "The time between the Sentinel's attacks");
    DIAL(sentinel_ring_bolts, 20, 1, 60, "Bolts in a ring blast", whole);
    DIAL(sentinel_spiral_s, 3, 0.1, 30, "How long a spiral lasts");
    DIAL(sentinel_spiral_rate, 8, 1, 30, "Bolts a second in each of a spiral's two arms");
    DIAL(sentinel_spiral_degrees, 14, 0, 90, "The angle between a spiral's bolts");
    DIAL(sentinel_robots, 3, 0, 12, "Chasers that the Sentinel releases at a time", whole);

    DIAL(drop_chance, 0.1, 0, 1, "The chance that a destroyed robot leaves a power-up");
    DIAL(pickup_s, 10, 1, 60, "How long a dropped power-up stays");
    DIAL(pickup_radius, 16, 4, 60, "A dropped power-up's radius", shared);
    DIAL(power_s, 10, 1, 120, "How long rapid fire, spread shot and speed last", shared);
    DIAL(shield_s, 7, 1, 120, "How long the shield lasts", shared);
    DIAL(rapid_fire, 2, 1, 10, "Multiplies the fire rate");
    DIAL(spread_degrees, 11, 0, 90, "The angle between spread shot's three bullets");
    DIAL(speed_boost, 0.35, 0, 5, "The share that the speed power-up adds");
    DIAL(ram_radius, 15, 0, 60, "A shield destroys robots up to this size");

    DIAL(fire_rate_step, 0.12, 0, 5, "The share that each fire-rate upgrade adds", shared);
    DIAL(damage_step, 0.2, 0, 5, "The share that each damage upgrade adds", shared);
    DIAL(thrusters_step, 0.08, 0, 1, "The share that each thrusters upgrade adds", shared);
    DIAL(magnet_step, 130, 0, 1000, "The reach that each magnet adds");
    DIAL(magnet_speed, 380, 10, 2000, "How fast a magnet pulls a power-up, units/s");

    // The pilot is handicapped: with perfect reflexes it is never hit, and leaves its team-mates nothing to
    // do.
    DIAL(pilot_decision_s, 0.33, 0.02, 2, "The time between the pilot's changes of course");
    DIAL(pilot_attention, 3, 1, 1000, "The pilot dodges only this many nearest threats", whole);
    DIAL(pilot_turn_rate, 2.6, 0.1, 1000, "How fast the pilot swings its gun, rad/s");
    DIAL(pilot_aim_degrees, 13, 0, 90, "The pilot's aim is off by up to this");
    DIAL(pilot_distance, 300, 50, 1000, "The pilot tries to keep robots this far off");
    DIAL(pilot_reaction_s, 0.55, 0, 5, "The pilot notices a bolt after this long");
    DIAL(pilot_guard_s, 2.5, 0, 5, "How far ahead the pilot checks for bolts and wreckage");

    DIAL(sight_s, 0.2, 0.05, 1, "The time between a tactical robot's sight checks");
    DIAL(sight_range, 600, 400, 740, "How far a robot sees, if it is on the drone's screen");
    DIAL(overhead_sight, 260, 0, 360, "How far a Stomper sees over walls");
    DIAL(memory_s, 38, 3, 600, "How long a robot remembers a sighting");
    DIAL(contact_s, 2, 1, 10, "A robot attacks a sighting this new, and searches for an older one");
    DIAL(track_s, 5, 2, 20, "How long a robot assumes that a drone holds its course");
    // With the whole maze in reach, one sighting would bring every robot, and hiding would be no use.
    DIAL(radio_radius, 2200, 0, 6000, "How far a sighting is passed on");
    DIAL(radio_delay_s, 0.5, 0, 10, "How long a radio report takes to arrive");
    DIAL(radio_period_s, 1, 0.2, 10, "The time between one robot's reports");
    DIAL(sound_s, 10, 1, 60, "How long a robot remembers a sound");
    std::array<double, noise_kind_count> earshot{700, 2000, 1000, 2400};
    DIAL(muffling, 0.25, 0.01, 1, "The share of a sound that passes through walls");
    DIAL(bearing_noise_degrees, 12, 0, 180, "A sound's bearing is off by up to this");
    DIAL(range_noise, 0.2, 0, 0.9, "A sound's range is off by up to this share");

    DIAL(plan_s, 3, 0.5, 6, "The time between a robot's plans, when nothing happens");
    DIAL(replan_gap_s, 0.65, 0.1, 3, "The least time between plans, whatever happens");
    DIAL(quarry_shift, 180, 50, 2000, "A drone that has moved this far calls for a new plan");
    // About as far as a drone flies in four seconds.
    DIAL(search_reach, 1200, 300, 6000, "Corridors within this of a lost drone are searched first");
    DIAL(search_lead_s, 2, 0, 10, "A search along a drone's track begins this far ahead");
    DIAL(patrol_reach, 700, 300, 6000, "How far a patrol strays from its post in a maze");
    DIAL(wounded_share, 0.4, 0, 0.99, "A robot withdraws at this share of its health");
    DIAL(withdraw_s, 6, 0, 60, "How long a robot withdraws; it does so only once");
    DIAL(ambush_s, 4, 0, 60, "How long a robot waits in ambush");
    DIAL(cunning_rest_s, 6, 0, 60, "After a flank or an ambush, a robot attacks directly this long");
    DIAL(escort_hurry, 1.4, 1, 3, "Multiplies an escort's speed as it returns to the Sentinel");
    DIAL(advice_s, 3, 0.5, 6, "How long the advisor's choice holds");
    DIAL(advise_robots, 1, 0, 1, "1 if robots ask the advisor, in an advised room", whole);
    DIAL(advise_wingmen, 0, 0, 1, "1 if pilot bots ask the advisor; autoplay always does", whole);

    DIAL(stomper_thrust, 300, 50, 5000, "A Stomper's acceleration, units/s²");
    DIAL(fold_s, 1.3, 0.2, 1.5, "How long a Stomper folds over its mark", shared);
    DIAL(drop_s, 0.2, 0.05, 0.5, "How long a Stomper's drop takes", shared);
    DIAL(landed_s, 1.2, 0.1, 8, "How long a Stomper stays down");
    DIAL(stomp_rest_s, 3, 0, 60, "From a Stomper's take-off until it can drop again");
    DIAL(stomp_radius, 60, 10, 200, "A stomp hurts within this of the mark", shared);
    DIAL(stomp_damage, 2, 1, 100, "The health that a stomp takes", whole);
    DIAL(block_s, 5, 1, 60, "How long a Stomper blocks a corridor");
    DIAL(lead_reach, 560, 100, 2000, "A Stomper this near a drone may lead the attack on it");
    DIAL(lease_s, 12, 1, 120, "How long one Stomper keeps the lead");
    DIAL(lease_progress, 20, 1, 500, "Coming this much nearer renews a Stomper's lead");

    DIAL(wreck_from_radius, 24, 4, 100, "A tactical robot of this size leaves wreckage");
    DIAL(wreck_radius, 8, 4, 20, "The radius of a piece of wreckage", shared);
    DIAL(wreck_speed, 300, 50, 1000, "The top starting speed of wreckage, units/s");
    DIAL(wreck_braking, 240, 50, 5000, "How fast wreckage slows, units/s²");
    DIAL(wreck_damage, 2, 0, 1000, "The health that wreckage takes from a robot");
    DIAL(wreck_fade_s, 2, 0.1, 10, "How long stopped wreckage stays, harmless", shared);

    DIAL(beacon_s, 12.7, 0.1, 120, "The time at a beacon that turns it blue");
    // The radius leaves room to dodge; without that, few drones would survive one beacon.
    DIAL(beacon_radius, 70, 28, 110, "A drone must be this near to charge a beacon", shared);
    DIAL(beacon_speed, 40, 1, 2000, "A drone must be slower than this to charge one, units/s");
    DIAL(beacon_loudness, 5, 0, 20, "A charging beacon is this many times as loud as an engine");
    DIAL(mission_robots, 64, 0, 200, "Robots in a maze, for one drone", whole);
    // Without guards, the first alarm would draw every robot, and the other beacons would be undefended.
    DIAL(beacon_guards, 3, 0, 40, "How many of a maze's robots guard each beacon", whole);
    DIAL(guard_reach, 900, 100, 6000, "A guard answers reports and sounds only this near its beacon");
    DIAL(escorts, 4, 0, 12, "Robots that escort a maze's Sentinel", whole);
    DIAL(reinforce_s, 20, 1, 600, "The time between classic robots' reinforcements");
    DIAL(reinforcements, 2, 0, 50, "Robots in each reinforcement, for one drone", whole);
    DIAL(boost, 0.8, 0, 3, "The share of speed that a boost adds");
    DIAL(boost_s, 1, 0.1, 10, "How long a boost lasts");
    DIAL(boost_period_s, 5, 0.1, 60, "From one boost to the next", shared);

    const RobotDials& robot(RobotKind kind) const { return robots[static_cast<std::size_t>(kind)]; }

    void list_arrays(std::vector<Dial>& dials);
};

}  // namespace periapsis::wave_defence
