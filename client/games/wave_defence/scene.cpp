#include "client/games/wave_defence/scene.h"

#include <fmt/format.h>

#include <numeric>

#include "client/audio/soundtrack.h"
#include "client/games/wave_defence/bodies.h"
#include "client/games/wave_defence/controls.h"
#include "client/games/wave_defence/hud.h"
#include "client/games/wave_defence/insight.h"
#include "client/games/wave_defence/lessons.h"
#include "client/games/wave_defence/offers.h"
#include "client/games/wave_defence/world.h"
#include "client/gfx/art.h"
#include "common/base/text.h"

namespace periapsis::wave_defence {
namespace {

bool is_seen(const Sight& sight, Vec2 place, double margin) {
    return std::ranges::any_of(sight.panes,
                               [&](const Pane& pane) { return is_on_screen(pane.camera, place, margin); });
}

class RunScene final : public Scene {
public:
    explicit RunScene(const SharedDials& dials) : figures_(dials) {}

    void draw(const Ui& ui, const SceneFrame& frame) override {
        const Sight sight(figures_, frame);
        for (const Event& event : frame.picture.events) play(sight, event);
        notice_hits(sight, ui.step_s());
        effects_.advance(ui.step_s(), [](Vec2) { return Vec2(0); });
        for (double& hurt : hurt_) hurt *= std::exp(-4 * ui.step_s());

        for (const Pane& pane : sight.panes) {
            draw_pane(ui, sight, pane, effects_, flashes_);
            draw_pane_hud(ui, sight, pane, entry_for(hurt_, pane.followed));
        }
        if (frame.shows_insight && !frame.is_covered && sight.run.stage != Stage::choosing)
            insight_.draw(ui, sight);
        draw_run_hud(ui, sight);
        offers_.draw(ui, sight);
        run_ = sight.run;
        seats_ = sight.seats;
        blue_beacons_ = sight.blue_beacons();
        plays_itself_ = std::ranges::all_of(sight.panes,
                                            [&sight](const Pane& pane) { return has_autoplay(sight, pane); });
        // The profile is the first player's, and not their guests'.
        if (const SeatRow* own = sight.seat(sight.panes[0].seat); own != nullptr && own->bot == 0)
            my_score_ = own->score;
    }

    void control(const Ui& ui, const SceneFrame& frame, Doings& doings) override {
        const Sight sight(figures_, frame);
        controls_.read(ui, sight, doings);
        if (!frame.is_covered && !offers_.is_open()) answer_controls(ui, sight, doings);
        offers_.control(ui, sight, doings);
        if (!offers_.is_open()) controls_.draw_cross_hair(ui, sight);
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
    // Without waiting for the server.
    void answer_controls(const Ui& ui, const Sight& sight, const Doings& doings) const {
        for (std::size_t player = 0; player < std::min(doings.inputs.size(), sight.panes.size()); ++player) {
            const Pane& pane = sight.panes[player];
            const Input& input = doings.inputs[player];
            const SeatRow* seat = sight.seat(pane.seat);
            if (seat == nullptr || seat->health <= 0 || seat->bot != 0) continue;
            if (input.pressed != 0) ui.sound().click();
            if (input.move == Vec2(0)) continue;
            const double radius = figures_.drone_radius * pane.lens.scale;
            draw_flame(ui.canvas(), pane.lens(pane.camera) - unit(input.move) * 0.6 * radius,
                       angle_of(input.move), radius, palette::side(pane.seat), ui.time_s());
        }
    }

    void play(const Sight& sight, const Event& event) {
        const Vec2 place = position_of(event);
        if (!is_seen(sight, place, 150)) return;
        const bool is_mine = std::ranges::count(sight.panes, event.subject, &Pane::followed) > 0;
        switch (static_cast<EventKind>(event.kind)) {
            case EventKind::destroyed: {
                const auto kind = static_cast<RobotKind>(event.subject);
                const double radius = std::clamp(entry_for(figures_.robot_radius, kind), 4.0, 60.0);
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
                effects_.wave(place, 3 * figures_.stomp_radius, 0.45, colour_of(RobotKind::stomper));
                return effects_.shake(7);
            case EventKind::wave_cleared:
                if (sight.run.mode == Mode::beacons) effects_.wave(place, 900, 1.2, palette::accent);
                return;
            default: return;
        }
    }

    // The picture already shows a hit, as less health and a bullet gone, so hits need no events.
    void notice_hits(const Sight& sight, double step_s) {
        for (auto& [id, flash] : flashes_) flash -= step_s / 0.12;
        std::erase_if(flashes_, [](const auto& flash) { return flash.second <= 0; });
        for (const RobotRow& robot : sight.robots) {
            const RobotRow* before = find_by_id(robots_, robot.id);
            if (before != nullptr && robot.health_percent < before->health_percent) flashes_[robot.id] = 1;
        }
        robots_ = sight.robots;

        std::vector<BulletRow> bullets = sight.view.rows<BulletRow>();
        for (const BulletRow& bullet : bullets_) {
            if (std::ranges::binary_search(bullets, bullet.id, {}, &BulletRow::id)) continue;
            const Vec2 end = sight.place_of(bullet, figures_.bullet_speed) -
                             heading(from_steps(bullet.heading, line_angles)) * 12.0;
            if (is_seen(sight, end, 0)) effects_.burst(end, 2, 170, palette::side(bullet.seat));
        }
        bullets_ = std::move(bullets);
    }

    Figures figures_;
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
            .tally = Running::none,
            .lessons = lessons(),
            .hints = control_hints,
            .schema = schema(),
            .draw_token =
                [](Canvas& canvas, Vec2 centre, int side, Colour colour) {
                    draw_drone(canvas, {centre, -pi / 2, 14}, 1, side, colour, 0);
                },
            .make_scene = [](const SharedDials& dials) -> std::unique_ptr<Scene> {
                return std::make_unique<RunScene>(dials);
            }};
}

}  // namespace periapsis::wave_defence
