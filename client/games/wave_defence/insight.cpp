#include "client/games/wave_defence/insight.h"

#include <fmt/format.h>

#include <utility>

#include "client/games/wave_defence/bodies.h"

namespace periapsis::wave_defence {
namespace {

constexpr double pointing_gap = 60;
constexpr double line_pitch = 22;

// One robot's rows.
struct Thoughts {
    RobotRow robot;
    MindRow mind;
    std::vector<CandidateRow> candidates;
    // From the robot on.
    std::vector<Vec2> route;

    const CandidateRow* chosen() const {
        return mind.chosen >= 0 && mind.chosen < std::ssize(candidates) ? &candidates[mind.chosen] : nullptr;
    }
};

std::vector<Thoughts> read_thoughts(const Sight& sight) {
    const std::vector<CandidateRow> candidates = sight.view.rows<CandidateRow>();
    const std::vector<WaypointRow> waypoints = sight.view.rows<WaypointRow>();
    std::vector<Thoughts> all;
    for (const MindRow& mind : sight.view.rows<MindRow>()) {
        const RobotRow* robot = find_by_id(sight.robots, mind.id);
        if (robot == nullptr) continue;
        Thoughts thoughts{.robot = *robot, .mind = mind, .route = {position_of(*robot)}};
        const auto is_its = [&mind](const auto& row) { return row.id / rows_per_mind == mind.id; };
        std::ranges::copy_if(candidates, std::back_inserter(thoughts.candidates), is_its);
        for (const WaypointRow& waypoint : waypoints) {
            if (is_its(waypoint)) thoughts.route.push_back(position_of(waypoint));
        }
        all.push_back(std::move(thoughts));
    }
    return all;
}

std::string why_empty(const Sight& sight) {
    if (sight.run.wits == AiMode::classic) return "Classic robots make no plans once they have seen you";
    if (sight.panes.size() > 1) return "Robots' minds do not fit a split screen";
    if (sight.run.has_insight != 0) return "No robot is on the screen";
    if (sight.frame.is_replay) return "Robots' minds were not shown when this was recorded";
    return "Robots' minds are for solo play and spectators";
}

std::string age_of(const Sight& sight, Cell tick) {
    return fmt::format("{:.0f} s ago", std::max(0.0, -sight.seconds_until(tick)));
}

void draw_beliefs(Canvas& canvas, const Thoughts& thoughts, bool is_focus) {
    const Colour colour = colour_of(thoughts.robot.kind);
    const double strength = is_focus ? 1 : 0.4;
    canvas.stroke(thoughts.route, is_focus ? 3 : 1.6, light(colour, 0.8 * strength));
    canvas.disc(thoughts.route.back(), 4, light(colour, strength));
    if (!is_focus) return;
    const MindRow& mind = thoughts.mind;
    if (mind.seen_at != 0) canvas.dashed_ring(position_of(mind), 34, 6, 0, 2, light(palette::white, 0.8));
    canvas.ring(position_of(thoughts.robot), 44, 2, solid(palette::white, 0.8));
    if (mind.heard_at == 0) return;
    for (const double radius : {8, 18, 28})
        canvas.ring(Vec2(mind.sound_x, mind.sound_y) / cells_per_unit, radius, 1.5,
                    light(colour_of(Alert::investigating), 0.7));
}

void draw_panel(const Ui& ui, const Sight& sight, const Thoughts& thoughts) {
    const MindRow& mind = thoughts.mind;
    const auto lines = static_cast<double>(thoughts.candidates.size());
    const Box box{14, 60 + 38.0 * static_cast<double>(sight.seats.size()), 372, 138 + line_pitch * lines};
    ui.plate(box, palette::space.faded(0.9), palette::edge, 8);
    double y = box.y + 20;
    const auto put = [&](double x, const std::string& words, Colour colour, Align align = Align::left) {
        ui.text({box.x + x, y}, words, {Font::small, colour, align, box.width - 28});
    };
    std::string title = fmt::format("{} {} {}", entry_for(robot_names, thoughts.robot.kind), mind.id,
                                    entry_for(role_names, mind.role));
    title[0] = static_cast<char>(std::toupper(title[0]));
    put(14, title, palette::text);
    put(box.width - 14, std::string(entry_for(alert_names, thoughts.robot.alert)),
        colour_of(thoughts.robot.alert), Align::right);
    y += line_pitch;
    put(14,
        mind.seen_at == 0
            ? "Knows of no drone"
            : fmt::format("{} {}", mind.by_radio != 0 ? "By radio: a drone, seen" : "Saw a drone",
                          age_of(sight, mind.seen_at)),
        palette::text);
    y += line_pitch;
    put(14,
        mind.heard_at == 0 ? "Has heard nothing strange"
                           : fmt::format("Last heard: {}, {}", entry_for(noise_names, mind.sound),
                                         age_of(sight, mind.heard_at)),
        palette::text);
    y += line_pitch;
    put(14, fmt::format("Chosen by {}", entry_for(chooser_names, thoughts.robot.chooser)), palette::text);

    y += line_pitch + 8;
    const auto put_row = [&](const std::array<std::string, 5>& cells, Colour colour) {
        put(14, cells[0], colour);
        for (std::size_t index = 1; index < cells.size(); ++index)
            put(150 + 52.0 * static_cast<double>(index), cells[index], colour, Align::right);
        y += line_pitch;
    };
    put_row({"Candidate", "Score", "Way", "Cover", "Allies"}, palette::quiet);
    for (const CandidateRow& candidate : thoughts.candidates) {
        const auto number = &candidate - thoughts.candidates.data() + 1;
        put_row({fmt::format("{} {}", number, entry_for(manoeuvre_names, candidate.kind)),
                 std::to_string(candidate.score), std::to_string(candidate.travel),
                 candidate.is_hidden != 0 ? "yes" : "no", std::to_string(candidate.support)},
                &candidate == thoughts.chosen() ? palette::good : palette::text);
    }
}

}  // namespace

void Insight::draw(const Ui& ui, const Sight& sight) {
    const std::vector<Thoughts> all = read_thoughts(sight);
    const std::string excuse = all.empty() || sight.panes.size() > 1 ? why_empty(sight) : "";
    const bool was_off = ui.time_s() - std::exchange(drawn_at_s_, ui.time_s()) > 0.3;
    if (std::exchange(excuse_, excuse) != excuse || was_off) excused_at_s_ = ui.time_s();
    if (!excuse.empty()) {
        if (ui.time_s() - excused_at_s_ < 3)
            ui.caption({page_centre.x, 640}, excuse, palette::quiet, Align::centre);
        return;
    }
    const Pane& pane = sight.panes[0];
    const auto gap = [&](const Thoughts& one) {
        return distance(position_of(one.robot), pane.lens.back(ui.mouse()));
    };
    if (const Thoughts& near = *std::ranges::min_element(all, {}, gap);
        ui.keys().mouse().has_moved && gap(near) < pointing_gap)
        focus_ = near.mind.id;
    const auto kept = std::ranges::find(all, focus_, [](const Thoughts& one) { return one.mind.id; });
    const Thoughts& focus =
        kept != all.end()
            ? *kept
            : *std::ranges::max_element(all, {}, [](const Thoughts& one) { return one.candidates.size(); });
    focus_ = focus.mind.id;

    ui.canvas().look_through(pane.lens, pane.box);
    for (const Thoughts& thoughts : all) draw_beliefs(ui.canvas(), thoughts, &thoughts == &focus);
    ui.canvas().look_through();
    for (const Thoughts& thoughts : all) {
        const CandidateRow* chosen = thoughts.chosen();
        if (chosen == nullptr || !is_on_screen(pane.camera, position_of(thoughts.robot), -40)) continue;
        const double radius = entry_for(sight.figures.robot_radius, thoughts.robot.kind);
        ui.text(pane.lens(position_of(thoughts.robot) + Vec2(0, &thoughts == &focus ? 58 : radius + 18)),
                std::string(entry_for(manoeuvre_names, chosen->kind)),
                {Font::small, palette::text, Align::centre});
    }
    for (const CandidateRow& candidate : focus.candidates) {
        const Vec2 place = pane.lens(position_of(candidate));
        if (candidate.kind == Manoeuvre::hold || !pane.box.contains(place)) continue;
        ui.caption(place, std::to_string(&candidate - focus.candidates.data() + 1),
                   &candidate == focus.chosen() ? palette::good : palette::text, Align::centre);
    }
    draw_panel(ui, sight, focus);
}

}  // namespace periapsis::wave_defence
