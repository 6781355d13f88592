#include "client/games/wave_defence/hud.h"

#include <fmt/format.h>

#include "client/games/wave_defence/bodies.h"
#include "client/games/wave_defence/controls.h"
#include "client/games/wave_defence/minimap.h"
#include "client/gfx/appearance.h"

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

void draw_powers(const Ui& ui, const Sight& sight, const SeatRow& seat, Vec2 place) {
    constexpr std::array names{"Rapid fire", "Spread shot", "Speed", "Shield"};
    for (std::size_t index = 0; index < power_count; ++index) {
        const auto power = static_cast<Power>(index);
        const double left_s = sight.seconds_until(seat.power_until[index]);
        if (left_s <= 0) continue;
        const double share =
            std::min(1.0, left_s / (power == Power::shield ? sight.figures.shield_s : sight.figures.power_s));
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

void draw_team_mates(const Ui& ui, const Sight& sight, const Pane& pane, Cell own_seat) {
    double y = pane.box.y + 96;
    for (const SeatRow& seat : sight.seats) {
        if (seat.id == own_seat) continue;
        const SeatLabel& label = sight.frame.seat(seat.id);
        const Colour colour = palette::side(seat.id);
        const Vec2 place = sight.drone_place(seat.id);
        if (seat.health > 0 && is_on_screen(pane.camera, place, -40) && !sight.frame.is_covered &&
            sight.run.stage == Stage::fight) {
            ui.text(pane.lens(place) - Vec2(0, 14 + 22 * pane.lens.scale), label.name,
                    {Font::small, colour.faded(0.8), Align::centre, 140});
        }
        if (sight.panes.size() > 1) continue;
        const std::string note = label.is_away ? " · reconnecting" : seat.health <= 0 ? " · down" : "";
        ui.text({pane.box.x + 24, y}, label.name + note, {Font::small, colour, Align::left, 180});
        draw_health(ui.canvas(), {pane.box.x + 24, y + 12, 140, 6}, seat, colour);
        y += 38;
    }
}

void draw_hints(const Ui& ui, const Sight& sight) {
    if (sight.frame.is_replay) return;
    const auto players = static_cast<int>(sight.frame.my_seats.size());
    for (int player = 0; player < players; ++player) {
        const Box& box = sight.panes[std::min<std::size_t>(player, sight.panes.size() - 1)].box;
        const bool has_minimap = players > 1 && sight.run.mode == Mode::beacons;
        ui.hints({box.centre().x - (has_minimap ? 60 : 0), players == 1 ? 520 : box.y + box.height - 30},
                 sight.run.mode == Mode::beacons ? mission_hints(ui.keys(), player, players)
                                                 : control_hints(ui.keys(), player, players),
                 palette::side(sight.frame.my_seats[player]));
    }
    const Keys& keys = ui.keys();
    if (players != 1 || sight.run.wave != sight.run.start_wave || keys.uses_touch() ||
        keys.plays_by_pad(0, 1))
        return;
    Hints more{{keys.group_names(1).move, "aim without a mouse"},
               {keys.group_names(0).first, "fire"},
               {keys.bindings().name(Shortcut::autoplay), "autoplay"}};
    if (sight.run.wits != AiMode::classic)
        more.emplace_back(keys.bindings().name(Shortcut::insight), "robots' minds");
    ui.hints({page_centre.x, 562}, more, palette::quiet);
}

// Nothing has happened yet, so there is time to read.
bool is_setting_out(const Sight& sight) {
    const RunRow& run = sight.run;
    const bool is_at_start =
        run.mode == Mode::waves || distance(sight.panes[0].camera, Vec2(run.width, run.height) / 2.0) < 400;
    return run.wave == run.start_wave && run.stage <= Stage::fight && is_at_start && sight.robots.empty() &&
           std::ranges::all_of(sight.seats, [](const SeatRow& seat) { return seat.kills == 0; });
}

void draw_mission_advice(const Ui& ui, const Sight& sight) {
    if (is_setting_out(sight)) {
        ui.banner({page_centre.x, 150}, "Turn all five red beacons blue", Font::heading, palette::white);
        if (sight.run.wits != AiMode::classic && sight.panes.size() == 1)
            ui.banner({page_centre.x, 212}, "The robots hunt by sight and sound. Shots carry far", Font::body,
                      palette::text);
    }
    for (const Pane& pane : sight.panes) {
        for (const BeaconRow& beacon : sight.beacons) {
            if (beacon.charge >= full_charge || sight.run.stage != Stage::fight ||
                distance(position_of(beacon), pane.camera) > 260)
                continue;
            ui.caption(pane.lens(position_of(beacon) + Vec2(0, sight.figures.beacon_radius + 34)),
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

void draw_pane_hud(const Ui& ui, const Sight& sight, const Pane& pane, double hurt) {
    const SeatRow* own = sight.seat(pane.seat);
    const SeatRow* seat = own != nullptr ? own : sight.seat(pane.followed);
    if (seat == nullptr) return;
    const Box& box = pane.box;
    const double peril = seat->health == 1 ? 0.16 + 0.07 * std::sin(ui.time_s() * 6) : 0;
    if (hurt + peril > 0.01)
        draw_vignette(ui.canvas(), box, light(palette::danger, (0.55 * hurt + peril) * look.flash));

    const Colour colour = palette::side(seat->id);
    const double inset = sight.panes.size() > 1 ? 12 : 24;
    const std::string& name = sight.frame.seat(seat->id).name;
    const double top = box.y + std::max(inset, 18.0);
    const double mates = sight.panes.size() > 1 ? 0 : 38.0 * static_cast<double>(sight.seats.size() - 1);
    ui.canvas().fill({box.x + inset - 10, top - 14, 196, 62 + mates + (mates > 0 ? 12 : 0)},
                     solid(palette::space, 0.8));
    const double width = ui.text({box.x + inset, top + 6}, name, {Font::body, colour, Align::left, 116});
    ui.text({box.x + inset + width + 12, top + 7}, std::to_string(seat->score), {Font::small, palette::text});
    draw_health(ui.canvas(), {box.x + inset, top + 24, 180, 14}, *seat,
                seat->health == 1 ? palette::danger : colour);
    draw_powers(ui, sight, *seat, {box.x + inset + 14, box.y + box.height - inset - 40});
    draw_team_mates(ui, sight, pane, seat->id);
    if (sight.run.mode == Mode::beacons) draw_minimap(ui, sight, pane);

    const bool is_out = own == nullptr || own->health <= 0 || own->bot != 0;
    if (pane.seat == nobody || !is_out || sight.run.stage != Stage::fight || sight.frame.is_covered) return;
    const bool has_fallen = own != nullptr && own->bot == 0;
    ui.banner({box.centre().x, box.y + box.height * 0.84},
              fmt::format("{} {}", has_fallen ? "Your drone is down. It returns" : "You join",
                          sight.run.mode == Mode::beacons ? "at the next beacon" : "in the next wave"),
              Font::body, palette::text);
}

void draw_run_hud(const Ui& ui, const Sight& sight) {
    const RunRow& run = sight.run;
    const bool is_mission = run.mode == Mode::beacons;
    const std::string wave = is_mission
                                 ? fmt::format("BEACON {}", std::min(sight.blue_beacons() + 1, beacon_count))
                                 : fmt::format("WAVE {}", run.wave);
    // With panes in the top corners, the only place that is free of their health is where they all meet.
    const double top = sight.panes.size() > 2 ? 272 : 0;
    if (run.stage == Stage::fight) {
        ui.plate(box_around({page_centre.x, top + 42}, {130, 54}), palette::space.faded(0.92));
        ui.text({page_centre.x, top + 30}, wave, {.align = Align::centre});
        ui.text({page_centre.x, top + 54},
                is_mission ? fmt::format("of {}", beacon_count) : fmt::format("{} left", run.robots_left),
                {Font::small, palette::quiet, Align::centre});
    }
    if (run.boss_health > 0) {
        const Box bar = box_around({page_centre.x, top + 82}, {480, 12});
        const Colour colour = colour_of(RobotKind::sentinel);
        ui.plate(bar, palette::space.faded(0.8), colour.faded(0.7), 4);
        ui.plate({bar.x + 2, bar.y + 2,
                  (bar.width - 4) * std::min(run.boss_health, full_boss_health) / full_boss_health,
                  bar.height - 4},
                 colour, {.alpha = 0}, 3);
        if (top == 0) ui.caption({page_centre.x, 102}, "SENTINEL", colour, Align::centre);
    }
    if (sight.frame.is_covered) return;
    if (run.stage == Stage::won) ui.banner({page_centre.x, 190}, "ALL BLUE", Font::huge, palette::accent);
    if (is_mission) {
        draw_mission_advice(ui, sight);
    } else if (run.stage == Stage::intro) {
        ui.banner({page_centre.x, 190}, wave, Font::huge, palette::white);
        if (run.wave % sight.figures.sentinel_every == 0)
            ui.banner({page_centre.x, 274}, "A Sentinel is coming", Font::heading,
                      colour_of(RobotKind::sentinel));
    }
    if (run.stage == Stage::lost) ui.banner({page_centre.x, 190}, "OVERRUN", Font::huge, palette::danger);
    if (is_mission ? is_setting_out(sight) : run.stage == Stage::intro || is_setting_out(sight))
        draw_hints(ui, sight);
}

}  // namespace periapsis::wave_defence
