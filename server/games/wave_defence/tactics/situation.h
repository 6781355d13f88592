// All that a robot's planner is given, and the measurements that it takes from that.
#pragma once

#include "server/games/wave_defence/route_search.h"
#include "server/games/wave_defence/tactics/mind.h"

namespace periapsis::wave_defence {

// Another robot, within reach of the radio.
struct Ally {
    RobotKind kind = RobotKind::chaser;
    Vec2 position{};
    Manoeuvre doing = Manoeuvre::hold;
    Vec2 goal{};
};

struct Situation {
    const Dials& dials;
    const Map& map;
    const Corridors& corridors;
    Tick now;
    Self self;
    const Mind& mind;
    std::span<const Ally> allies;
    // Where the quarry is thought to be; with none, the sound or the robot itself.
    Vec2 believed;
    const RouteTree& from_self;
    const RouteTree& from_believed;
    // With nothing to go on it sweeps the whole map, rather than keep to its post.
    bool sweeps;
    // Fixed for this set of candidates.
    std::uint32_t patrol_seed;

    // Empty if there is none. The goal moves as far as it must to be clear of walls.
    Route route_to(Vec2 goal) const;
    Facts facts_of(const Route& route) const;
    // Allies that are doing this, with a goal near that one.
    int claims_on(Vec2 goal, Manoeuvre doing) const;
};

}  // namespace periapsis::wave_defence
