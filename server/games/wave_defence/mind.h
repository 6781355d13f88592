// What a tactical robot knows, has considered, and is doing.
#pragma once

#include "common/base/random.h"
#include "server/games/wave_defence/knowledge.h"
#include "server/games/wave_defence/route.h"
#include "server/games/wave_defence/waypoint_graph.h"

namespace periapsis::wave_defence {

// The robot's own body.
struct Self {
    RobotKind kind = RobotKind::chaser;
    Vec2 position{};
    double radius = 0;
    double speed = 0;
    double health_share = 1;
    // Its place beside the Sentinel, if it escorts one.
    std::optional<Vec2> station;

    bool flies() const { return kind == RobotKind::stomper; }
};

// Measurements of a candidate, with no estimate of its success.
struct Facts {
    double travel = 0;
    // The distance from the goal to where the quarry is thought to be.
    double gap = 0;
    bool is_hidden = false;
    // Allies near the goal.
    int support = 0;

    bool operator==(const Facts&) const = default;
};

struct Candidate {
    Manoeuvre kind = Manoeuvre::hold;
    Route route;
    Facts facts;
    double score = 0;
    // This candidate is the current plan, offered again.
    bool is_current = false;

    bool operator==(const Candidate&) const = default;
};

struct Plan {
    Manoeuvre kind = Manoeuvre::hold;
    Route route;
    Chooser chooser = Chooser::planner;
    // The quarry's position when the plan was chosen.
    Vec2 aimed_at{};
    std::optional<Tick> arrived_at;
    bool is_done = true;

    bool operator==(const Plan&) const = default;
};

// The inputs that a set of candidates was made from. When they change, the robot plans again.
struct PlanInputs {
    Alert alert = Alert::unaware;
    std::optional<Contact> quarry;
    bool sees = false;
    Role role = Role::none;
    Vec2 sound{};

    bool operator==(const PlanInputs&) const = default;
};

struct Mind {
    Cell id = 0;
    // Randomness for hearing errors, kept apart so that they do not disturb other random sequences.
    Random noise{0};
    // Randomness for choosing patrol routes.
    Random patrol_rng{0};
    // The centre of its patrols.
    Vec2 post{};
    // A guard ignores reports and sounds far from its post.
    bool is_guard = false;
    Knowledge knowledge;
    // The alert state at the last review, which may be newer than the plan.
    Alert alert = Alert::unaware;
    Tick radios_at = 0;
    Role role = Role::none;
    // Its index among the Stompers that support one lead.
    int slot = 0;

    Plan plan;
    std::vector<Candidate> candidates;
    // The index of the chosen candidate.
    int chosen = 0;
    PlanInputs plan_inputs;
    // Rises with each set of candidates.
    int revision = 0;
    Tick planned_at = 0;
    Tick reviews_at = 0;
    // Set while it is queued for new candidates. The earliest tick goes first.
    std::optional<Tick> waits_since;

    // For the advisor: the last set that it was asked about, and until when its choice holds.
    int asked_revision = 0;
    Tick waits_to_ask_since = 0;
    Tick held_until = 0;

    // Where it has looked, in this search or sweep.
    WaypointSet checked;
    bool has_checked_track = false;
    // Sounds heard up to this tick have been investigated.
    Tick investigated = 0;
    // It avoids flanks and ambushes until this tick. A robot that kept choosing them would never attack.
    Tick tactics_ready_at = 0;
    // It withdraws only once, or a wave could last for ever.
    std::optional<Tick> withdraws_until;

    bool is_withdrawing(Tick now) const { return withdraws_until && now < *withdraws_until; }
    bool operator==(const Mind&) const = default;
};

// Simple robots only chase the drones that they know of.
bool is_simple(RobotKind kind);

PlanInputs plan_inputs_of(const Mind& mind, const Dials& dials, Vec2 position, Tick now);
// Whether the quarry or the sound is no longer what the candidates were made for.
bool has_changed(const PlanInputs& then, const PlanInputs& now, const Dials& dials);

// Updates the robot's progress and alert state, and queues it if it needs a new plan.
void review(Mind& mind, const Self& self, const Map& map, const WaypointGraph& graph, const Dials& dials,
            Tick now);
// Makes a candidate the plan. If it is the current plan already, the route continues from where it is.
void adopt(Mind& mind, int index, Chooser chooser);

}  // namespace periapsis::wave_defence
