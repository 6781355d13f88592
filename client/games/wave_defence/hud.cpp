// What lies over the arena: health, power-ups, the wave, the Sentinel's health, and banners.
#include <fmt/format.h>

#include "client/games/wave_defence/bodies.h"
#include "client/games/wave_defence/controls.h"
#include "client/games/wave_defence/drawing.h"
#include "client/gfx/palette.h"

namespace periapsis::wave_defence {
namespace {

void draw_health(Canvas& canvas, Box bar, const SeatRow& seat, Colour colour) {
    const int cells = std::clamp(seat.max_health, 1, 60);
    const double pitch = std::min(bar.height * 2, bar.width / cells);
    for (int cell = 0; cell < cells; ++cell) {
        canvas.fill({bar.x + pitch * cell, bar.y, pitch * 0.84, bar.height},
                    cell < seat.health ? solid(colour) : solid(mix(palette::space, colour, 0.22), 0.9));
    }
}

void draw_powers(const Ui& ui, const SceneState& state, const SeatRow& seat, Vec2 place) {
    constexpr std::array names{"Rapid fire", "Spread shot", "Speed", "Shield"};
    for (std::size_t index = 0; index < power_count; ++index) {
        const auto power = static_cast<Power>(index);
        const double left_s = state.seconds_until(seat.power_until[index]);
        if (left_s <= 0) continue;
        const double share =
            std::min(1.0, left_s / (power == Power::shield ? state.tuning.shield_s : state.tuning.power_s));
        draw_power(ui.canvas(), power, place, 12);
        ui.text(place + Vec2(22, -6), names[index], {Font::small, colour_of(power)});
        ui.canvas().fill({place.x + 22, place.y + 7, 96 * share, 4}, solid(colour_of(power)));
        place.y -= 36;
    }
}

void draw_vignette(Canvas& canvas, Box box, Paint paint) {
    const Vec2 half = Vec2(box.width, box.height) / 2.0;
    constexpr std::array<Vec2, 5> corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};
    for (std::size_t side = 0; side < 4; ++side) {
        const Vec2 from = corners[side] * half;
        const Vec2 to = corners[side + 1] * half;
        canvas.shade(box.centre() + from, box.centre() + to, paint, box.centre() + from * 0.65,
                     box.centre() + to * 0.65, paint.faded(0));
    }
}

void draw_team_mates(const Ui& ui, const SceneState& state, const Pane& pane, Cell own_seat) {
    double y = pane.box.y + 96;
    for (const SeatRow& seat : state.seats) {
        if (seat.id == own_seat) continue;
        const SeatLabel& label = state.frame.seat(seat.id);
        const Colour colour = palette::side(seat.id);
        const Vec2 place = state.drone_place(seat.id);
        if (seat.health > 0 && is_on_screen(pane.camera, place, -40) && !state.frame.is_covered &&
            state.run.stage == Stage::fight) {
            ui.text(pane.transform(place) - Vec2(0, 14 + 22 * pane.transform.scale), label.name,
                    {Font::small, colour.faded(0.8), Align::centre, 140});
        }
        if (state.panes.size() > 1) continue;
        const std::string note = label.is_away ? " · reconnecting" : seat.health <= 0 ? " · down" : "";
        ui.text({pane.box.x + 24, y}, label.name + note, {Font::small, colour, Align::left, 180});
        draw_health(ui.canvas(), {pane.box.x + 24, y + 12, 140, 6}, seat, colour);
        y += 38;
    }
}

void draw_hints(const Ui& ui, const SceneState& state) {
    if (state.frame.is_replay) return;
    const auto players = static_cast<int>(state.frame.my_seats.size());
    for (int player = 0; player < players; ++player) {
        const Box& box = state.panes[std::min<std::size_t>(player, state.panes.size() - 1)].box;
        const bool has_minimap = players > 1 && state.run.mode == Mode::beacons;
        ui.hints({box.centre().x - (has_minimap ? 60 : 0), players == 1 ? 520 : box.y + box.height - 30},
                 state.run.mode == Mode::beacons ? mission_hints(ui.keys(), player, players)
                                                 : control_hints(ui.keys(), player, players),
                 palette::side(state.frame.my_seats[player]));
    }
    const Keys& keys = ui.keys();
    if (players != 1 || state.run.wave != state.run.start_wave || keys.uses_touch() ||
        keys.plays_by_pad(0, 1))
        return;
    Hints more{{keys.group_names(1).move, "aim without a mouse"},
               {keys.group_names(0).first, "fire"},
               {keys.bindings().name(autoplay_shortcut), "autoplay"}};
    if (state.run.wits != AiMode::classic)
        more.emplace_back(keys.bindings().name(insight_shortcut), "robots' minds");
    ui.hints({page_centre.x, 562}, more, palette::quiet);
}

// Whether nothing has happened in the run yet, so that the player has time to read hints.
bool has_just_started(const SceneState& state) {
    const RunRow& run = state.run;
    const bool is_at_start =
        run.mode == Mode::waves || distance(state.panes[0].camera, Vec2(run.width, run.height) / 2.0) < 400;
    return run.wave == run.start_wave && run.stage <= Stage::fight && is_at_start && state.robots.empty() &&
           std::ranges::all_of(state.seats, [](const SeatRow& seat) { return seat.kills == 0; });
}

void draw_mission_advice(const Ui& ui, const SceneState& state) {
    if (has_just_started(state)) {
        ui.banner({page_centre.x, 150}, "Turn all five red beacons blue", Font::heading, palette::white);
        if (state.run.wits != AiMode::classic && state.panes.size() == 1)
            ui.banner({page_centre.x, 212}, "The robots hunt by sight and sound. Shots carry far", Font::body,
                      palette::text);
    }
    for (const Pane& pane : state.panes) {
        for (const BeaconRow& beacon : state.beacons) {
            if (beacon.charge >= full_charge || state.run.stage != Stage::fight ||
                distance(position_of(beacon), pane.camera) > 260)
                continue;
            ui.caption(pane.transform(position_of(beacon) + Vec2(0, state.tuning.beacon_radius + 34)),
                       beacon.is_charging != 0 ? fmt::format("{}%", beacon.charge / (full_charge / 100))
                                               : "Stop in the ring",
                       beacon.is_charging != 0 ? palette::accent : palette::text, Align::centre);
        }
    }
}

}  // namespace

std::string name_of(Difficulty difficulty) {
    return entry_for(std::array{"Normal", "Easy", "Hard"}, difficulty);
}

void draw_pane_hud(const Ui& ui, const SceneState& state, const Pane& pane, double hurt) {
    const SeatRow* own = state.seat(pane.seat);
    const SeatRow* seat = own != nullptr ? own : state.seat(pane.followed);
    if (seat == nullptr) return;
    const Box& box = pane.box;
    const double low_health = seat->health == 1 ? 0.16 + 0.07 * std::sin(ui.time_s() * 6) : 0;
    if (hurt + low_health > 0.01)
        draw_vignette(ui.canvas(), box,
                      light(palette::danger, (0.55 * hurt + low_health) * appearance.flash));

    const Colour colour = palette::side(seat->id);
    const double inset = state.panes.size() > 1 ? 12 : 24;
    const std::string& name = state.frame.seat(seat->id).name;
    const double top = box.y + std::max(inset, 18.0);
    const double mates = state.panes.size() > 1 ? 0 : 38.0 * static_cast<double>(state.seats.size() - 1);
    ui.canvas().fill({box.x + inset - 10, top - 14, 196, 62 + mates + (mates > 0 ? 12 : 0)},
                     solid(palette::space, 0.8));
    const double width = ui.text({box.x + inset, top + 6}, name, {Font::body, colour, Align::left, 116});
    ui.text({box.x + inset + width + 12, top + 7}, std::to_string(seat->score), {Font::small, palette::text});
    draw_health(ui.canvas(), {box.x + inset, top + 24, 180, 14}, *seat,
                seat->health == 1 ? palette::danger : colour);
    draw_powers(ui, state, *seat, {box.x + inset + 14, box.y + box.height - inset - 40});
    draw_team_mates(ui, state, pane, seat->id);
    if (state.run.mode == Mode::beacons) draw_minimap(ui, state, pane);

    const bool is_out = own == nullptr || own->health <= 0 || own->bot != 0;
    if (pane.seat == nobody || !is_out || state.run.stage != Stage::fight || state.frame.is_covered) return;
    const bool has_fallen = own != nullptr && own->bot == 0;
    ui.banner({box.centre().x, box.y + box.height * 0.84},
              fmt::format("{} {}", has_fallen ? "Your drone is down. It returns" : "You join",
                          state.run.mode == Mode::beacons ? "at the next beacon" : "in the next wave"),
              Font::body, palette::text);
}

void draw_run_hud(const Ui& ui, const SceneState& state) {
    const RunRow& run = state.run;
    const bool is_mission = run.mode == Mode::beacons;
    const std::string wave = is_mission
                                 ? fmt::format("BEACON {}", std::min(state.blue_beacons() + 1, beacon_count))
                                 : fmt::format("WAVE {}", run.wave);
    // With three or four panes, health bars fill the top of the page, so this goes where the panes meet.
    const double top = state.panes.size() > 2 ? 272 : 0;
    if (run.stage == Stage::fight) {
        ui.rect(box_around({page_centre.x, top + 42}, {130, 54}), palette::space.faded(0.92));
        ui.text({page_centre.x, top + 30}, wave, {.align = Align::centre});
        ui.text({page_centre.x, top + 54},
                is_mission ? fmt::format("of {}", beacon_count) : fmt::format("{} left", run.robots_left),
                {Font::small, palette::quiet, Align::centre});
    }
    if (run.boss_health > 0) {
        const Box bar = box_around({page_centre.x, top + 82}, {480, 12});
        const Colour colour = colour_of(RobotKind::sentinel);
        ui.rect(bar, palette::space.faded(0.8), colour.faded(0.7), 4);
        ui.rect({bar.x + 2, bar.y + 2,
                 (bar.width - 4) * std::min(run.boss_health, full_boss_health) / full_boss_health,
                 bar.height - 4},
                colour, {.alpha = 0}, 3);
        if (top == 0) ui.caption({page_centre.x, 102}, "SENTINEL", colour, Align::centre);
    }
    if (state.frame.is_covered) return;
    if (run.stage == Stage::won) ui.banner({page_centre.x, 190}, "ALL BLUE", Font::huge, palette::accent);
    if (is_mission) {
        draw_mission_advice(ui, state);
    } else if (run.stage == Stage::intro) {
        ui.banner({page_centre.x, 190}, wave, Font::huge, palette::white);
        if (run.wave % state.tuning.sentinel_every == 0)
            ui.banner({page_centre.x, 274}, "A Sentinel is coming", Font::heading,
                      colour_of(RobotKind::sentinel));
    }
    if (run.stage == Stage::lost) ui.banner({page_centre.x, 190}, "OVERRUN", Font::huge, palette::danger);
    if (is_mission ? has_just_started(state) : run.stage == Stage::intro || has_just_started(state))
        draw_hints(ui, state);
}

}  // namespace periapsis::wave_defence
