#include "server/games/wave_defence/insight.h"

#include "server/games/wave_defence/robot_ai.h"

namespace periapsis::wave_defence {
namespace {

MindRow knowledge_row(const Run& run, const Robot& robot, const Mind& mind) {
    const auto as_run_tick = [&run](Tick tick) {
        return static_cast<Cell>(run.tick - (run.ai.clock - tick));
    };
    MindRow row{.id = mind.id, .role = mind.role, .chosen = mind.chosen};
    if (const Contact* quarry = quarry_of(mind.knowledge, *run.dials, robot.position, run.ai.clock)) {
        row.x = to_cells(quarry->position.x);
        row.y = to_cells(quarry->position.y);
        row.seen_at = as_run_tick(quarry->seen_at);
        row.by_radio = quarry->source != mind.id ? 1 : 0;
    }
    if (const Sound* sound = newest_hostile_sound(mind.knowledge)) {
        row.sound_x = to_cells(sound->place.x);
        row.sound_y = to_cells(sound->place.y);
        row.heard_at = as_run_tick(sound->heard_at);
        row.sound = sound->kind;
    }
    return row;
}

void write_mind(const Run& run, const Robot& robot, const Mind& mind, View& view) {
    view.add(knowledge_row(run, robot, mind));
    Cell id = mind.id * rows_per_mind;
    for (const Candidate& candidate : mind.candidates) {
        const Vec2 goal = candidate.route.goal();
        view.add(CandidateRow{id++, candidate.kind, to_cells(goal.x), to_cells(goal.y),
                              static_cast<Cell>(std::lrint(candidate.score)),
                              static_cast<Cell>(candidate.facts.travel), candidate.facts.is_hidden ? 1 : 0,
                              candidate.facts.support});
    }
    id = mind.id * rows_per_mind;
    const std::span<const Vec2> ahead = mind.plan.route.ahead();
    for (const Vec2 place : ahead.first(std::min<std::size_t>(ahead.size(), rows_per_mind)))
        view.add(WaypointRow{id++, to_cells(place.x), to_cells(place.y)});
}

}  // namespace

void write_insight(const Run& run, Vec2 camera, View& view) {
    std::vector<const Robot*> shown;
    for (const Robot& robot : run.robots) {
        if (is_on_screen(camera, robot.position) && mind_of(run, robot) != nullptr) shown.push_back(&robot);
    }
    std::ranges::sort(shown, {}, [camera](const Robot* robot) { return distance(robot->position, camera); });
    shown.resize(std::min(shown.size(), max_shown_minds));
    std::ranges::sort(shown, {}, &Robot::id);
    for (const Robot* robot : shown) write_mind(run, *robot, *mind_of(run, *robot), view);
}

}  // namespace periapsis::wave_defence
