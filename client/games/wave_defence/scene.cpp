// Wave defence, as the client offers and draws it.
#include <fmt/format.h>

#include <numeric>

#include "client/audio/director.h"
#include "client/games/catalog.h"
#include "client/games/wave_defence/bodies.h"
#include "client/games/wave_defence/controls.h"
#include "client/games/wave_defence/drawing.h"
#include "client/games/wave_defence/insight.h"
#include "client/games/wave_defence/offers.h"
#include "client/gfx/art.h"
#include "common/base/text.h"

namespace periapsis::wave_defence {
namespace {

bool is_seen(const SceneState& state, Vec2 place, double margin) {
    return std::ranges::any_of(state.panes,
                               [&](const Pane& pane) { return is_on_screen(pane.camera, place, margin); });
}

// Reads the keys that RunScene::summary() makes, such as "wave-defence/beacons/hard/tactical".
std::string describe_best(const std::string& key) {
    const auto has = [&key](const char* part) { return key.find(part) != std::string::npos; };
    const char* difficulty = has("/easy") ? "Easy" : has("/hard") ? "Hard" : "Normal";
    return fmt::format(" on {}{}{}", difficulty, has("/beacons") ? ", beacons" : "",
                       has("/tactical") ? ", tactical" : "");
}

class RunScene final : public Scene {
public:
    explicit RunScene(const SharedDials& dials) : tuning_(dials) {}

    void draw(const Ui& ui, const SceneFrame& frame) override {
        const SceneState state(tuning_, frame);
        for (const Event& event : frame.picture.events) play(state, event);
        notice_hits(state, ui.step_s());
        effects_.advance(ui.step_s(), [](Vec2) { return Vec2(0); });
        for (double& hurt : hurt_) hurt *= std::exp(-4 * ui.step_s());

        for (const Pane& pane : state.panes) {
            draw_pane(ui, state, pane, effects_, flashes_);
            draw_pane_hud(ui, state, pane, entry_for(hurt_, pane.followed));
        }
        if (frame.shows_insight && !frame.is_covered && state.run.stage != Stage::choosing)
            insight_.draw(ui, state);
        draw_run_hud(ui, state);
        offers_.draw(ui, state);
        run_ = state.run;
        seats_ = state.seats;
        blue_beacons_ = state.blue_beacons();
        plays_itself_ = std::ranges::all_of(state.panes,
                                            [&state](const Pane& pane) { return has_autoplay(state, pane); });
        // Only the first local player's score counts towards the profile's best.
        if (const SeatRow* own = state.seat(state.panes[0].seat); own != nullptr && own->bot == 0)
            my_score_ = own->score;
    }

    void control(const Ui& ui, const SceneFrame& frame, SceneOutput& output) override {
        const SceneState state(tuning_, frame);
        controls_.read(ui, state, output);
        if (!frame.is_covered && !offers_.is_open()) echo_controls(ui, state, output);
        offers_.control(ui, state, output);
        if (!offers_.is_open()) controls_.draw_cross_hair(ui, state);
    }

    bool plays_itself() const override { return plays_itself_; }

    std::optional<Summary> summary() const override {
        Summary summary{.headline = blue_beacons_ == beacon_count ? "MISSION COMPLETE" : "GAME OVER",
                        .score = my_score_.value_or(0)};
        std::int64_t kills = 0;
        for (const SeatRow& seat : seats_) {
            kills += seat.kills;
            summary.details_by_seat[seat.id] = fmt::format(
                "{} destroyed · {}", seat.kills,
                counted(std::accumulate(seat.upgrades.begin(), seat.upgrades.end(), std::size_t{0}),
                        "upgrade"));
        }
        const bool is_mission = run_.mode == Mode::beacons;
        summary.line = fmt::format("{} on {} · {} destroyed{}",
                                   is_mission ? fmt::format("{} of {} beacons", blue_beacons_, beacon_count)
                                              : fmt::format("Wave {}", run_.wave),
                                   name_of(run_.difficulty), counted(kills, "robot"),
                                   run_.used_autoplay != 0 ? " · with autoplay" : "");
        if (my_score_ && run_.start_wave == 1 && run_.used_autoplay == 0) {
            summary.best_key = fmt::format("{}/{}/{}{}", game_id, is_mission ? "beacons" : "waves",
                                           lower_trimmed(name_of(run_.difficulty)),
                                           run_.wits == AiMode::classic ? "" : "/tactical");
        }
        return summary;
    }

private:
    // Shows the flame and clicks as soon as a key is pressed, without waiting for the server.
    void echo_controls(const Ui& ui, const SceneState& state, const SceneOutput& output) const {
        for (std::size_t player = 0; player < std::min(output.inputs.size(), state.panes.size()); ++player) {
            const Pane& pane = state.panes[player];
            const Input& input = output.inputs[player];
            const SeatRow* seat = state.seat(pane.seat);
            if (seat == nullptr || seat->health <= 0 || seat->bot != 0) continue;
            if (input.pressed != 0) ui.sound().click();
            if (input.move == Vec2(0)) continue;
            const double radius = tuning_.drone_radius * pane.transform.scale;
            draw_flame(ui.canvas(), pane.transform(pane.camera) - unit(input.move) * 0.6 * radius,
                       angle_of(input.move), radius, palette::side(pane.seat), ui.time_s());
        }
    }

    void play(const SceneState& state, const Event& event) {
        const Vec2 place = position_of(event);
        if (!is_seen(state, place, 150)) return;
        const bool is_mine = std::ranges::count(state.panes, event.subject, &Pane::followed) > 0;
        switch (static_cast<EventKind>(event.kind)) {
            case EventKind::destroyed: {
                const auto kind = static_cast<RobotKind>(event.subject);
                const double radius = std::clamp(entry_for(tuning_.robot_radius, kind), 4.0, 60.0);
                effects_.burst(place, static_cast<int>(radius * radius / 12) + 6, 200 + 8 * radius,
                               colour_of(kind));
                effects_.wave(place, radius * (kind == RobotKind::sentinel ? 12 : 4), 0.25 + radius / 90,
                              colour_of(kind));
                return effects_.shake(radius > 20 ? radius / 5 : 0);
            }
            case EventKind::drone_down:
                effects_.burst(place, 120, 620, palette::side(event.subject));
                [[fallthrough]];
            case EventKind::drone_hit:
                effects_.burst(place, 26, 380, palette::white);
                effects_.wave(place, 110, 0.4, palette::danger);
                hurt_[static_cast<std::size_t>(event.subject) % hurt_.size()] = 1;
                return effects_.shake(is_mine ? 10 : 0);
            case EventKind::power_up:
                return effects_.wave(place, 90, 0.5, colour_of(static_cast<Power>(event.cause)));
            case EventKind::stomp:
                effects_.burst(place, 40, 420, colour_of(RobotKind::stomper));
                effects_.wave(place, 3 * tuning_.stomp_radius, 0.45, colour_of(RobotKind::stomper));
                return effects_.shake(7);
            case EventKind::wave_cleared:
                if (state.run.mode == Mode::beacons) effects_.wave(place, 900, 1.2, palette::accent);
                return;
            default: return;
        }
    }

    // The picture already shows a hit, as less health and a bullet gone, so hits need no events.
    void notice_hits(const SceneState& state, double step_s) {
        for (auto& [id, flash] : flashes_) flash -= step_s / 0.12;
        std::erase_if(flashes_, [](const auto& flash) { return flash.second <= 0; });
        for (const RobotRow& robot : state.robots) {
            const RobotRow* before = find_by_id(robots_, robot.id);
            if (before != nullptr && robot.health_percent < before->health_percent) flashes_[robot.id] = 1;
        }
        robots_ = state.robots;

        std::vector<BulletRow> bullets = state.view.rows<BulletRow>();
        for (const BulletRow& bullet : bullets_) {
            if (std::ranges::binary_search(bullets, bullet.id, {}, &BulletRow::id)) continue;
            const Vec2 end = state.place_of(bullet, tuning_.bullet_speed) -
                             heading(from_steps(bullet.heading, line_angles)) * 12.0;
            if (is_seen(state, end, 0)) effects_.burst(end, 2, 170, palette::side(bullet.seat));
        }
        bullets_ = std::move(bullets);
    }

    Tuning tuning_;
    Effects effects_;
    Flashes flashes_;
    std::array<double, seat_count> hurt_{};
    Controls controls_;
    Insight insight_;
    Offers offers_;
    // As of the last frame.
    RunRow run_;
    std::vector<SeatRow> seats_;
    std::vector<RobotRow> robots_;
    std::vector<BulletRow> bullets_;
    std::optional<int> my_score_;
    int blue_beacons_ = 0;
    bool plays_itself_ = false;
};

}  // namespace

ClientGame client_game() {
    return {.id = game_id,
            .title = "Wave defence",
            .motto = "Hold out together. They keep coming.",
            .summary =
                "Destroy every robot to clear a wave, or raid a maze for its five beacons. Each brings an "
                "upgrade and returns the fallen. The run ends when all are down.",
            .tally = TallyKind::none,
            .lessons = lessons(),
            .shortcuts = {auto_fire_shortcut, upgrade_shortcuts[0], upgrade_shortcuts[1],
                          upgrade_shortcuts[2], autoplay_shortcut, insight_shortcut},
            .insight_shortcut = insight_shortcut,
            .describe_best = describe_best,
            .hints = control_hints,

            .draw_token =
                [](Canvas& canvas, Vec2 centre, int side, Colour colour) {
                    draw_drone(canvas, {centre, -pi / 2, 14}, 1, side, colour, 0);
                },
            .make_scene = [](const SharedDials& dials) -> std::unique_ptr<Scene> {
                return std::make_unique<RunScene>(dials);
            }};
}

}  // namespace periapsis::wave_defence
