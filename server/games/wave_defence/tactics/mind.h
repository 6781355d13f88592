// What a tactical robot knows, has considered, and is doing.
#pragma once

#include "common/base/random.h"
#include "server/games/wave_defence/corridors.h"
#include "server/games/wave_defence/route.h"
#include "server/games/wave_defence/tactics/knowledge.h"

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

// Measurements, and no guesses at success.
struct Facts {
    double travel = 0;
    // Of the goal, from where the quarry is thought to be.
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
    // The plan in hand, offered again.
    bool is_current = false;

    bool operator==(const Candidate&) const = default;
};

struct Plan {
    Manoeuvre kind = Manoeuvre::hold;
    Route route;
    Chooser chooser = Chooser::planner;
    // The quarry's place when it was first chosen.
    Vec2 aimed_at{};
    std::optional<Tick> arrived_at;
    bool is_done = true;

    bool operator==(const Plan&) const = default;
};

// What a set of candidates was made from. When that changes, it is time for another.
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
    // For the errors of its hearing, so that they disturb nothing else.
    Random noise{0};
    // For its patrols.
    Random patrol_rng{0};
    // It patrols round here.
    Vec2 post{};
    // Then what it is told of or hears far from its post is none of its business.
    bool is_guard = false;
    Knowledge knowledge;
    // As of its last review, which may be ahead of its plan.
    Alert alert = Alert::unaware;
    Tick radios_at = 0;
    Role role = Role::none;
    // Among the Stompers that support one lead.
    int slot = 0;

    Plan plan;
    std::vector<Candidate> candidates;
    // An index into them.
    int chosen = 0;
    PlanInputs plan_inputs;
    // Rises with each set of candidates.
    int revision = 0;
    Tick planned_at = 0;
    Tick reviews_at = 0;
    // Its place in the queue for a new set.
    std::optional<Tick> waits_since;

    // For the advisor: the last set that it was asked about, and until when its choice holds.
    int asked_revision = 0;
    Tick waits_to_ask_since = 0;
    Tick held_until = 0;

    // Where it has looked, in this search or sweep.
    WaypointSet checked;
    bool has_checked_track = false;
    // Sounds up to this one's time have been looked into.
    Tick investigated = 0;
    // A robot that kept flanking or lying in wait would never attack.
    Tick cunning_at = 0;
    // It withdraws only once, or a wave could last for ever.
    std::optional<Tick> withdraws_until;

    bool is_withdrawing(Tick now) const { return withdraws_until && now < *withdraws_until; }
    bool operator==(const Mind&) const = default;
};

// They only chase what they know of.
bool is_simple(RobotKind kind);

PlanInputs plan_inputs_of(const Mind& mind, const Dials& dials, Vec2 position, Tick now);
// Whether the quarry or the sound is no longer what the candidates were made for.
bool has_changed(const PlanInputs& then, const PlanInputs& now, const Dials& dials);

// Notes what the robot has reached and how it fares, and puts it in the queue if it needs a new plan.
void review(Mind& mind, const Self& self, const Map& map, const Corridors& corridors, const Dials& dials,
            Tick now);
// Starts a candidate. If that is what it is doing already, its route goes on from where it is.
void adopt(Mind& mind, int index, Chooser chooser);

}  // namespace periapsis::wave_defence
