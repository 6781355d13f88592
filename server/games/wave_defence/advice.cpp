#include "server/games/wave_defence/advice.h"

#include "server/games/wave_defence/pilot.h"
#include "server/games/wave_defence/planner.h"
#include "server/games/wave_defence/robot_ai.h"

namespace periapsis::wave_defence {
namespace {

// Older candidates are not asked about, since they would be replaced before the answer came.
constexpr Tick max_candidate_age_ticks = ticks_per_second;

// A robot's unit number is its id, and a pilot's is negative. This function is its own inverse.
Cell unit_of_seat(int seat) {
    return -1 - seat;
}

bool is_eligible(const Run& run, const Robot& robot, const Mind& mind) {
    return !is_simple(robot.kind) && !robot.is_committed() && mind.plan_inputs.alert != Alert::unaware &&
           mind.candidates.size() > 1 && mind.revision != mind.asked_revision && !mind.waits_since &&
           run.ai.clock - mind.planned_at <= max_candidate_age_ticks;
}

bool is_eligible(const Run& run, const Seat& seat) {
    const bool is_piloted = seat.is_bot() ? run.dials->advise_wingmen != 0 : seat.autoplay;
    return is_piloted && seat.drone.alive && run.ai.clock >= seat.pilot.asks_at &&
           nearest_in_sight(run, seat.drone) != nullptr;
}

std::optional<Cell> next_unit(const Run& run) {
    if (!run.is_advised || run.stage != Stage::fight) return std::nullopt;
    std::optional<std::pair<Tick, Cell>> oldest;
    const auto consider = [&oldest](std::pair<Tick, Cell> unit) {
        oldest = std::min(unit, oldest.value_or(unit));
    };
    for (const Robot& robot : run.robots) {
        const Mind* mind = mind_of(run, robot);
        if (run.dials->advise_robots != 0 && mind != nullptr && is_eligible(run, robot, *mind))
            consider({mind->waits_to_ask_since, robot.id});
    }
    for (int seat = 0; seat < seat_count; ++seat) {
        if (is_eligible(run, run.seats[seat])) consider({run.seats[seat].pilot.asks_at, unit_of_seat(seat)});
    }
    return oldest ? std::optional(oldest->second) : std::nullopt;
}

Mind& mind_with_id(Run& run, Cell id) {
    return *std::ranges::lower_bound(run.ai.minds, id, {}, &Mind::id);
}

Verdict advise_robot(Run& run, const Advice& advice) {
    const Dials& dials = *run.dials;
    const Robot* robot = find_by_id(run.robots, advice.topic.unit);
    if (robot == nullptr || mind_of(run, *robot) == nullptr) return Verdict::unit_gone;
    Mind& mind = mind_with_id(run, robot->id);
    if (mind.revision != advice.topic.revision || robot->is_committed()) return Verdict::superseded;

    const PlanInputs& then = mind.plan_inputs;
    const PlanInputs now = plan_inputs_of(mind, dials, robot->position, run.ai.clock);
    if (now.alert == Alert::withdrawing && !is_withdrawal(mind.candidates.at(advice.choice).kind))
        return Verdict::wounded;
    if (now.sees != then.sees || now.alert != then.alert) return Verdict::sight_changed;
    if (now.role != then.role) return Verdict::superseded;
    if (has_changed(then, now, dials)) return Verdict::target_moved;

    adopt(mind, advice.choice, Chooser::advisor);
    mind.held_until = mind.reviews_at = run.ai.clock + to_ticks(dials.advice_s);
    mind.waits_since.reset();
    return Verdict::accepted;
}

Verdict advise_pilot(Run& run, Seat& seat, const Advice& advice) {
    if (!seat.drone.alive || !(seat.is_bot() || seat.autoplay)) return Verdict::unit_gone;
    Pilot& pilot = seat.pilot;
    if (pilot.revision != advice.topic.revision) return Verdict::superseded;
    const Robot* robot = find_by_id(run.robots, pilot.asked_about);
    if (robot == nullptr || !is_in_sight(run, seat.drone, robot->position)) return Verdict::sight_changed;
    if (distance(robot->position, pilot.asked_about_place) > run.dials->quarry_shift)
        return Verdict::target_moved;
    pilot.advised_goal = pilot.tasks.at(advice.choice).goal;
    pilot.asks_at = pilot.advised_until = run.ai.clock + to_ticks(run.dials->advice_s);
    return Verdict::accepted;
}

}  // namespace

bool has_question(const Run& run) {
    return next_unit(run).has_value();
}

std::optional<Question> take_question(Run& run) {
    const std::optional<Cell> unit = next_unit(run);
    if (!unit) return std::nullopt;
    if (*unit >= 0) {
        Mind& mind = mind_with_id(run, *unit);
        mind.asked_revision = mind.revision;
        mind.waits_to_ask_since = run.ai.clock;
        const Robot& robot = *find_by_id(run.robots, *unit);
        std::vector<Ally> allies;
        list_allies(run, robot, allies);
        return robot_question(*run.map, self_of(run, robot), mind, allies, run.ai.clock);
    }
    const int number = unit_of_seat(*unit);
    Seat& seat = run.seats[number];
    const Robot& robot = *nearest_in_sight(run, seat.drone);
    Pilot& pilot = seat.pilot;
    pilot.tasks = list_tasks(run, seat);
    pilot.asked_about = robot.id;
    pilot.asked_about_place = robot.position;
    pilot.asks_at = run.ai.clock + to_ticks(run.dials->advice_s);
    Question question = pilot_question(run, seat);
    question.topic = {*unit, ++pilot.revision};
    question.seat = number;
    return question;
}

Verdict take_advice(Run& run, const Advice& advice) {
    if (!run.is_advised || run.stage != Stage::fight) return Verdict::other_run;
    const Cell unit = advice.topic.unit;
    return unit >= 0 ? advise_robot(run, advice)
                     : advise_pilot(run, run.seats.at(unit_of_seat(unit)), advice);
}

void drop_advice(Run& run) {
    for (Seat& seat : run.seats) seat.pilot.advised_until = 0;
    for (Mind& mind : run.ai.minds) {
        if (mind.plan.chooser != Chooser::advisor) continue;
        mind.plan.chooser = Chooser::planner;
        mind.plan.is_done = true;
        mind.held_until = 0;
    }
}

}  // namespace periapsis::wave_defence
