// All that a robot's planner is given, and the measurements that it takes from that.
#pragma once

#include "server/games/wave_defence/mind.h"
#include "server/games/wave_defence/route_search.h"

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
    const WaypointGraph& graph;
    Tick now;
    Self self;
    const Mind& mind;
    std::span<const Ally> allies;
    // Where the quarry is thought to be; with none, the sound or the robot itself.
    Vec2 believed;
    const RouteTree& from_self;
    const RouteTree& from_believed;
    // Whether a robot with no clues patrols the whole map, rather than stay near its post.
    bool sweeps;
    // Fixed for this set of candidates.
    std::uint32_t patrol_seed;

    // Empty if there is no route. The goal is first moved clear of any wall.
    Route route_to(Vec2 goal) const;
    Facts facts_of(const Route& route) const;
    // Counts the allies that are doing this manoeuvre with a goal near this one.
    int claims_on(Vec2 goal, Manoeuvre doing) const;
};

}  // namespace periapsis::wave_defence
