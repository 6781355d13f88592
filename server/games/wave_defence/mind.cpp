#include "server/games/wave_defence/mind.h"

#include <utility>

namespace periapsis::wave_defence {
namespace {

// A robot has arrived within its radius plus this, since two robots cannot both stand on one goal.
constexpr double arrival_gap = 30;
// A waypoint counts as searched once the robot is this near.
constexpr double checking_gap = 110;
// The quarry has turned or stopped when its velocity is this far from what it was.
constexpr double swerve = 200;
// A sound's position is a guess, so it counts as new only this far from the last one.
constexpr double new_sound_gap = 350;

double wait_at_goal_s(Manoeuvre kind, const Dials& dials) {
    switch (kind) {
        case Manoeuvre::ambush: return dials.ambush_s;
        case Manoeuvre::block: return dials.block_s;
        case Manoeuvre::investigate: return 0.8;
        // These have a moving goal, or none, and last until the next review.
        case Manoeuvre::strike:
        case Manoeuvre::escort:
        case Manoeuvre::hold: return dials.plan_s;
        default: return 0;
    }
}

void finish(Mind& mind, const Dials& dials, Tick now) {
    Plan& plan = mind.plan;
    plan.is_done = true;
    if (plan.kind == Manoeuvre::search_track) mind.has_checked_track = true;
    if (plan.kind == Manoeuvre::investigate) mind.investigated = mind.planned_at;
    if (plan.kind == Manoeuvre::flank || plan.kind == Manoeuvre::ambush || plan.kind == Manoeuvre::block ||
        plan.kind == Manoeuvre::regroup) {
        mind.tactics_ready_at = now + to_ticks(dials.cunning_rest_s);
    }
}

void follow(Mind& mind, const Self& self, const Map& map, const Dials& dials, Tick now) {
    Plan& plan = mind.plan;
    if (plan.is_done) return;
    if (!self.flies()) plan.route.advance(map, self.position, self.radius);
    if (!plan.arrived_at && distance(self.position, plan.route.goal()) < self.radius + arrival_gap)
        plan.arrived_at = now;
    if (plan.arrived_at) {
        if ((now - *plan.arrived_at) * tick_s >= wait_at_goal_s(plan.kind, dials)) finish(mind, dials, now);
    } else if (!self.flies() && !map.has_line_of_sight(self.position, plan.route.next())) {
        // A fight or a crowd has carried it off its route.
        plan.is_done = true;
    }
}

void check_waypoints(Mind& mind, const Self& self, const WaypointGraph& graph) {
    for (int waypoint = 0; waypoint < graph.count(); ++waypoint) {
        const Vec2 gap = graph.place(waypoint) - self.position;
        if (dot(gap, gap) < checking_gap * checking_gap) mind.checked.set(waypoint);
    }
}

}  // namespace

bool is_simple(RobotKind kind) {
    return kind == RobotKind::chaser || kind == RobotKind::splitter || kind == RobotKind::splinter;
}

PlanInputs plan_inputs_of(const Mind& mind, const Dials& dials, Vec2 position, Tick now) {
    PlanInputs plan_inputs{.role = mind.role};
    const Contact* quarry = quarry_of(mind.knowledge, dials, position, now);
    const auto matters = [&](Vec2 place) {
        return !mind.is_guard || distance(place, mind.post) <= dials.guard_reach;
    };
    if (quarry != nullptr && quarry->source != mind.id && !matters(quarry->position)) quarry = nullptr;
    if (quarry != nullptr) {
        plan_inputs.quarry = *quarry;
        plan_inputs.sees = mind.knowledge.sees(*quarry);
        plan_inputs.alert = mind.is_withdrawing(now)        ? Alert::withdrawing
                            : is_fresh(*quarry, dials, now) ? Alert::attacking
                                                            : Alert::searching;
        if (plan_inputs.alert != Alert::searching) return plan_inputs;
    }
    const Sound* sound = newest_hostile_sound(mind.knowledge);
    if (sound != nullptr && sound->heard_at > mind.investigated && matters(sound->place) &&
        (quarry == nullptr || sound->heard_at > quarry->seen_at + to_ticks(dials.contact_s))) {
        plan_inputs.alert = Alert::investigating;
        plan_inputs.sound = sound->place;
    }
    return plan_inputs;
}

bool has_changed(const PlanInputs& then, const PlanInputs& now, const Dials& dials) {
    if (then.alert != now.alert || then.sees != now.sees || then.role != now.role) return true;
    if (now.alert == Alert::investigating) return distance(then.sound, now.sound) > new_sound_gap;
    return then.quarry && now.quarry &&
           (then.quarry->seat != now.quarry->seat ||
            distance(then.quarry->position, now.quarry->position) > dials.quarry_shift ||
            distance(then.quarry->velocity, now.quarry->velocity) > swerve);
}

void review(Mind& mind, const Self& self, const Map& map, const WaypointGraph& graph, const Dials& dials,
            Tick now) {
    if (!mind.withdraws_until && self.health_share <= dials.wounded_share && !is_simple(self.kind) &&
        self.kind != RobotKind::sentinel) {
        mind.withdraws_until = now + to_ticks(dials.withdraw_s);
    }
    follow(mind, self, map, dials, now);

    const PlanInputs plan_inputs = plan_inputs_of(mind, dials, self.position, now);
    if (std::exchange(mind.alert, plan_inputs.alert) == Alert::unaware) mind.waits_to_ask_since = now;
    if (plan_inputs.alert == Alert::attacking) {
        mind.checked.reset();
        mind.has_checked_track = false;
    } else {
        check_waypoints(mind, self, graph);
    }

    // Only a wound or a new role breaks the advisor's choice.
    const bool is_wounded_anew =
        plan_inputs.alert == Alert::withdrawing && mind.plan_inputs.alert != Alert::withdrawing;
    if (now < mind.held_until && !mind.plan.is_done && !is_wounded_anew &&
        plan_inputs.role == mind.plan_inputs.role)
        return;
    const bool may_interrupt = mind.revision == 0 || (now - mind.planned_at) * tick_s >= dials.replan_gap_s;
    const bool is_event = may_interrupt && has_changed(mind.plan_inputs, plan_inputs, dials);
    // A robot that reacts to an event jumps ahead of up to a second of routine replanning.
    const Tick since = is_event ? now : now + ticks_per_second;
    if (is_event || (mind.plan.is_done && may_interrupt) || now >= mind.reviews_at)
        mind.waits_since = std::min(since, mind.waits_since.value_or(since));
}

void adopt(Mind& mind, int index, Chooser chooser) {
    const Candidate& candidate = mind.candidates.at(index);
    for (Candidate& other : mind.candidates) other.is_current = other.is_current && &other == &candidate;
    if (!std::exchange(mind.candidates[index].is_current, true)) {
        mind.plan = {
            .kind = candidate.kind,
            .route = candidate.route,
            .aimed_at = mind.plan_inputs.quarry ? mind.plan_inputs.quarry->position : mind.plan_inputs.sound,
            .is_done = false};
    }
    mind.plan.chooser = chooser;
    mind.chosen = index;
}

}  // namespace periapsis::wave_defence
