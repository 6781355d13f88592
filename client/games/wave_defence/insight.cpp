#include "client/games/wave_defence/insight.h"

#include <fmt/format.h>

#include <utility>

#include "client/games/wave_defence/bodies.h"

namespace periapsis::wave_defence {
namespace {

constexpr double pointing_gap = 60;
constexpr double line_pitch = 22;

// One robot's rows.
struct RobotPlan {
    RobotRow robot;
    MindRow mind;
    std::vector<CandidateRow> candidates;
    // Starts at the robot.
    std::vector<Vec2> route;

    const CandidateRow* chosen() const {
        return mind.chosen >= 0 && mind.chosen < std::ssize(candidates) ? &candidates[mind.chosen] : nullptr;
    }
};

std::vector<RobotPlan> read_plans(const SceneState& state) {
    const std::vector<CandidateRow> candidates = state.view.rows<CandidateRow>();
    const std::vector<WaypointRow> waypoints = state.view.rows<WaypointRow>();
    std::vector<RobotPlan> all;
    for (const MindRow& mind : state.view.rows<MindRow>()) {
        const RobotRow* robot = find_by_id(state.robots, mind.id);
        if (robot == nullptr) continue;
        RobotPlan plan{.robot = *robot, .mind = mind, .route = {position_of(*robot)}};
        const auto is_its = [&mind](const auto& row) { return row.id / rows_per_mind == mind.id; };
        std::ranges::copy_if(candidates, std::back_inserter(plan.candidates), is_its);
        for (const WaypointRow& waypoint : waypoints) {
            if (is_its(waypoint)) plan.route.push_back(position_of(waypoint));
        }
        all.push_back(std::move(plan));
    }
    return all;
}

std::string why_empty(const SceneState& state) {
    if (state.run.wits == AiMode::classic) return "Classic robots make no plans once they have seen you";
    if (state.panes.size() > 1) return "Robots' minds do not fit a split screen";
    if (state.run.has_insight != 0) return "No robot is on the screen";
    if (state.frame.is_replay) return "Robots' minds were not shown when this was recorded";
    return "Robots' minds are for solo play and spectators";
}

std::string age_of(const SceneState& state, Cell tick) {
    return fmt::format("{:.0f} s ago", std::max(0.0, -state.seconds_until(tick)));
}

void draw_beliefs(Canvas& canvas, const RobotPlan& plan, bool is_focus) {
    const Colour colour = colour_of(plan.robot.kind);
    const double strength = is_focus ? 1 : 0.4;
    canvas.stroke(plan.route, is_focus ? 3 : 1.6, light(colour, 0.8 * strength));
    canvas.disc(plan.route.back(), 4, light(colour, strength));
    if (!is_focus) return;
    const MindRow& mind = plan.mind;
    if (mind.seen_at != 0) canvas.dashed_ring(position_of(mind), 34, 6, 0, 2, light(palette::white, 0.8));
    canvas.ring(position_of(plan.robot), 44, 2, solid(palette::white, 0.8));
    if (mind.heard_at == 0) return;
    for (const double radius : {8, 18, 28})
        canvas.ring(Vec2(mind.sound_x, mind.sound_y) / cells_per_unit, radius, 1.5,
                    light(colour_of(Alert::investigating), 0.7));
}

void draw_panel(const Ui& ui, const SceneState& state, const RobotPlan& plan) {
    const MindRow& mind = plan.mind;
    const auto lines = static_cast<double>(plan.candidates.size());
    const Box box{14, 60 + 38.0 * static_cast<double>(state.seats.size()), 372, 138 + line_pitch * lines};
    ui.rect(box, palette::space.faded(0.9), palette::edge, 8);
    double y = box.y + 20;
    const auto put = [&](double x, const std::string& words, Colour colour, Align align = Align::left) {
        ui.text({box.x + x, y}, words, {Font::small, colour, align, box.width - 28});
    };
    std::string title = fmt::format("{} {} {}", entry_for(robot_names, plan.robot.kind), mind.id,
                                    entry_for(role_names, mind.role));
    title[0] = static_cast<char>(std::toupper(title[0]));
    put(14, title, palette::text);
    put(box.width - 14, std::string(entry_for(alert_names, plan.robot.alert)), colour_of(plan.robot.alert),
        Align::right);
    y += line_pitch;
    put(14,
        mind.seen_at == 0
            ? "Knows of no drone"
            : fmt::format("{} {}", mind.by_radio != 0 ? "By radio: a drone, seen" : "Saw a drone",
                          age_of(state, mind.seen_at)),
        palette::text);
    y += line_pitch;
    put(14,
        mind.heard_at == 0 ? "Has heard nothing strange"
                           : fmt::format("Last heard: {}, {}", entry_for(noise_names, mind.sound),
                                         age_of(state, mind.heard_at)),
        palette::text);
    y += line_pitch;
    put(14, fmt::format("Chosen by {}", entry_for(chooser_names, plan.robot.chooser)), palette::text);

    y += line_pitch + 8;
    const auto put_row = [&](const std::array<std::string, 5>& cells, Colour colour) {
        put(14, cells[0], colour);
        for (std::size_t index = 1; index < cells.size(); ++index)
            put(150 + 52.0 * static_cast<double>(index), cells[index], colour, Align::right);
        y += line_pitch;
    };
    put_row({"Candidate", "Score", "Travel", "Cover", "Allies"}, palette::quiet);
    for (const CandidateRow& candidate : plan.candidates) {
        const auto number = &candidate - plan.candidates.data() + 1;
        put_row({fmt::format("{} {}", number, entry_for(manoeuvre_names, candidate.kind)),
                 std::to_string(candidate.score), std::to_string(candidate.travel),
                 candidate.is_hidden != 0 ? "yes" : "no", std::to_string(candidate.support)},
                &candidate == plan.chosen() ? palette::good : palette::text);
    }
}

}  // namespace

void Insight::draw(const Ui& ui, const SceneState& state) {
    const std::vector<RobotPlan> all = read_plans(state);
    const std::string empty_reason = all.empty() || state.panes.size() > 1 ? why_empty(state) : "";
    const bool was_off = ui.time_s() - std::exchange(drawn_at_s_, ui.time_s()) > 0.3;
    if (std::exchange(empty_reason_, empty_reason) != empty_reason || was_off) empty_since_s_ = ui.time_s();
    if (!empty_reason.empty()) {
        if (ui.time_s() - empty_since_s_ < 3)
            ui.caption({page_centre.x, 640}, empty_reason, palette::quiet, Align::centre);
        return;
    }
    const Pane& pane = state.panes[0];
    const auto gap = [&](const RobotPlan& one) {
        return distance(position_of(one.robot), pane.transform.invert(ui.mouse()));
    };
    if (const RobotPlan& near = *std::ranges::min_element(all, {}, gap);
        ui.keys().mouse().has_moved && gap(near) < pointing_gap)
        focus_ = near.mind.id;
    const auto kept = std::ranges::find(all, focus_, [](const RobotPlan& one) { return one.mind.id; });
    const RobotPlan& focus =
        kept != all.end()
            ? *kept
            : *std::ranges::max_element(all, {}, [](const RobotPlan& one) { return one.candidates.size(); });
    focus_ = focus.mind.id;

    ui.canvas().set_transform(pane.transform, pane.box);
    for (const RobotPlan& plan : all) draw_beliefs(ui.canvas(), plan, &plan == &focus);
    ui.canvas().set_transform();
    for (const RobotPlan& plan : all) {
        const CandidateRow* chosen = plan.chosen();
        if (chosen == nullptr || !is_on_screen(pane.camera, position_of(plan.robot), -40)) continue;
        const double radius = entry_for(state.tuning.robot_radius, plan.robot.kind);
        ui.text(pane.transform(position_of(plan.robot) + Vec2(0, &plan == &focus ? 58 : radius + 18)),
                std::string(entry_for(manoeuvre_names, chosen->kind)),
                {Font::small, palette::text, Align::centre});
    }
    for (const CandidateRow& candidate : focus.candidates) {
        const Vec2 place = pane.transform(position_of(candidate));
        if (candidate.kind == Manoeuvre::hold || !pane.box.contains(place)) continue;
        ui.caption(place, std::to_string(&candidate - focus.candidates.data() + 1),
                   &candidate == focus.chosen() ? palette::good : palette::text, Align::centre);
    }
    draw_panel(ui, state, focus);
}

}  // namespace periapsis::wave_defence
