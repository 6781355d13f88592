// All that one robot knows of the drones. No code in this folder can see a live Drone or the Run.
#pragma once

#include "server/games/wave_defence/dials.h"
#include "server/games/wave_defence/map.h"

namespace periapsis::wave_defence {

// One sighting of a drone.
struct Contact {
    Cell seat = 0;
    Vec2 position{};
    Vec2 velocity{};
    Tick seen_at = 0;
    // The robot that saw it.
    Cell source = 0;
    bool is_down = false;

    bool operator==(const Contact&) const = default;
};

// A noise as one robot perceived it.
struct Sound {
    NoiseKind kind = NoiseKind::engine;
    bool is_friendly = false;
    Tick heard_at = 0;
    // Its bearing and its range are both a little wrong.
    Vec2 place{};

    bool operator==(const Sound&) const = default;
};

// One slot for each kind of noise from an unknown source, and two for an ally's engine and shots. Impacts and
// blasts have no known source.
constexpr std::size_t max_sounds = 6;

struct Knowledge {
    std::array<std::optional<Contact>, seat_count> contacts;
    // The drones that it saw at its last look.
    SeatSet in_sight = 0;
    std::array<std::optional<Sound>, max_sounds> sounds;

    bool sees(const Contact& contact) const { return (in_sight >> contact.seat & 1U) != 0; }
    std::optional<Sound>& report_of(NoiseKind kind, bool is_friendly) {
        return sounds.at(static_cast<std::size_t>(kind) + (is_friendly ? noise_kind_count : 0));
    }
    bool operator==(const Knowledge&) const = default;
};

// Stores the contact, unless the robot has a newer one for that drone.
void learn(Knowledge& knowledge, const Contact& contact);
void forget_old(Knowledge& knowledge, const Dials& dials, Tick now);

// Whether it is new enough to act on, rather than search from.
bool is_fresh(const Contact& contact, const Dials& dials, Tick now);
// The drone that a robot at `from` is after, or null. A visible drone comes first, then a freshly reported
// one, then a lost one. The nearest breaks a tie.
const Contact* quarry_of(const Knowledge& knowledge, const Dials& dials, Vec2 from, Tick now);
// The newest sound that no ally made, or null.
const Sound* newest_hostile_sound(const Knowledge& knowledge);
// Where the drone would be `lead_s` from now, had it held its course; it stops at a wall.
Vec2 along_track(const Contact& contact, const Map& map, const Dials& dials, Tick now, double lead_s = 0);

}  // namespace periapsis::wave_defence
