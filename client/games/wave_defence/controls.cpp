#include "client/games/wave_defence/controls.h"

#include <fmt/format.h>

#include <utility>

#include "client/gui/touch_controls.h"

namespace periapsis::wave_defence {
namespace {

constexpr Box auto_fire_switch{1100, 16, 164, 30};
constexpr Box autoplay_switch{1100, 52, 164, 30};
constexpr Box boost_switch{1100, 88, 164, 30};
// In a maze, the second button switches auto-fire when it is held for this long.
constexpr double long_press_s = 0.7;
// Under autoplay, the player keeps the aim for this long after they last moved it.
constexpr double aim_hold_s = 0.7;

bool is_over_switch(const Ui& ui, const SceneState& state) {
    const Vec2 mouse = ui.mouse();
    return state.panes.size() == 1 && (auto_fire_switch.contains(mouse) || autoplay_switch.contains(mouse) ||
                                       (state.run.mode == Mode::beacons && boost_switch.contains(mouse)));
}

// `filled` is from 0 to 1. Returns whether it was clicked.
bool show_switch(const Ui& ui, Box box, const std::string& words, Colour colour, double filled = 0) {
    ui.rect(box, palette::space.faded(0.92), colour.faded(0.6), 8);
    if (filled > 0)
        ui.rect({box.x, box.y, box.width * filled, box.height}, colour.faded(0.22), {.alpha = 0}, 8);
    ui.text(box.centre(), words, {Font::small, colour, Align::centre, box.width - 12});
    return ui.keys().mouse().was_pressed && box.contains(ui.mouse());
}

bool show_toggle(const Ui& ui, Box box, const Shortcut& shortcut, const char* name, bool is_on) {
    return show_switch(
        ui, box, fmt::format("{} · {} {}", ui.keys().bindings().name(shortcut), name, is_on ? "on" : "off"),
        is_on ? palette::good : palette::quiet);
}

double boost_readiness(const SceneState& state, const Pane& pane) {
    const DroneRow* drone = state.drone(pane.seat);
    return drone == nullptr
               ? 0
               : std::clamp(1 - state.seconds_until(drone->boost_ready_at) / state.tuning.boost_period_s, 0.0,
                            1.0);
}

// Shows the switches' states as tags, in a split-screen pane that has no room for switches.
void draw_tags(const Ui& ui, const SceneState& state, const Pane& pane, bool auto_fires) {
    Vec2 place{pane.box.x + pane.box.width - 104, pane.box.y + 24};
    for (const auto& [words, is_on] :
         {std::pair("Auto-fire", auto_fires),
          {"Autoplay", has_autoplay(state, pane)},
          {"Boost", state.run.mode == Mode::beacons && boost_readiness(state, pane) == 1}}) {
        if (is_on) ui.tag(std::exchange(place, place + Vec2(0, 30)), words, palette::good);
    }
}

}  // namespace

Hints control_hints(const Keys& keys, int player, int players) {
    const ControlNames names = keys.names_for(player, players);
    if (keys.plays_by_pad(player, players))
        return {{"Left stick", "fly"}, {"Right stick", "aim and fire"}, {names.second, "auto-fire"}};
    if (player > 0) return {{names.move, "fly and aim"}, {names.first, "fire"}, {names.second, "auto-fire"}};
    if (keys.uses_touch()) return {{names.move, "fly"}, {"Drag on the other side", "aim and fire"}};
    return {{keys.group_names(0).move, "fly"},
            {"Mouse", "aim"},
            {"Click", "fire"},
            {players == 1 ? keys.bindings().name(auto_fire_shortcut) : names.second, "auto-fire"}};
}

Hints mission_hints(const Keys& keys, int player, int players) {
    Hints hints = control_hints(keys, player, players);
    if (player == 0 && keys.uses_touch() && !keys.plays_by_pad(player, players)) return hints;
    const std::string second = keys.names_for(player, players).second;
    // A split-screen pane has room for only two hints.
    if (players > 1) return {hints.front(), {second, "boost"}};
    if (hints.back().first == second) hints.back().first = "Hold it";
    hints.insert(hints.end() - 1, {second, "boost"});
    return hints;
}

bool has_autoplay(const SceneState& state, const Pane& pane) {
    const SeatRow* seat = state.seat(pane.seat);
    return seat != nullptr && seat->autoplay != 0;
}

void Controls::aim(const Ui& ui, Gunner& gunner, Aim with, double angle) {
    gunner.aim = with;
    gunner.angle = angle;
    gunner.aimed_at_s = ui.time_s();
}

// The first player has the mouse, and when alone, the arrows to aim with.
Input Controls::read_first(const Ui& ui, const SceneState& state) {
    const Keys& keys = ui.keys();
    const Keys::Mouse& mouse = keys.mouse();
    Gunner& gunner = gunners_[0];
    Input input = keys.group_input(0);
    if (mouse.was_pressed) is_pressing_switch_ = is_over_switch(ui, state);
    if (!keys.uses_touch()) {
        const double angle = angle_of(ui.mouse() - state.panes[0].box.centre());
        if (mouse.has_moved || mouse.was_pressed || mouse.is_down) aim(ui, gunner, Aim::pointer, angle);
        if (mouse.is_down && !is_pressing_switch_) input.held |= fire_button;
        if (mouse.was_pressed && !is_pressing_switch_) input.pressed |= fire_button;
    }
    if (const Vec2 arrows = keys.group_input(1).move; state.panes.size() == 1 && arrows != Vec2(0))
        aim(ui, gunner, Aim::keys, angle_of(arrows));
    return input;
}

std::uint32_t Controls::handle_switches(const Ui& ui, const SceneState& state, SceneOutput& output) {
    const Keys& keys = ui.keys();
    const Pane& pane = state.panes[0];
    const bool is_alone = state.panes.size() == 1;
    const bool autoplays = has_autoplay(state, pane);
    if ((is_alone && show_toggle(ui, autoplay_switch, autoplay_shortcut, "Autoplay", autoplays)) ||
        keys.was_pressed(autoplay_shortcut))
        output.commands.emplace_back(0, Command{autoplay_command, {autoplays ? 0 : 1}});
    if (!is_alone) return 0;

    const bool auto_fires = output.latched[0] != 0;
    if (show_toggle(ui, auto_fire_switch, auto_fire_shortcut, "Auto-fire", auto_fires) ||
        keys.was_pressed(auto_fire_shortcut))
        output.latched[0] ^= auto_fire_button;
    if (state.run.mode != Mode::beacons) return 0;
    const double readiness = boost_readiness(state, pane);
    const std::string words = keys.uses_touch() ? "Boost" : keys.names_for(0, 1).second + " · Boost";
    return show_switch(ui, boost_switch, words, readiness == 1 ? palette::accent : palette::quiet, readiness)
               ? boost_button
               : 0;
}

void Controls::read(const Ui& ui, const SceneState& state, SceneOutput& output) {
    const auto players = static_cast<int>(output.inputs.size());
    for (int player = 0; player < std::min(players, seat_count); ++player) {
        Gunner& gunner = gunners_[player];
        std::uint32_t& latched = output.latched[player];
        Input input = player == 0 ? read_first(ui, state) : ui.keys().group_input(player);
        // The other players aim where they fly, since the keyboard has too few keys to give each two sets.
        if (player > 0 && input.move != Vec2(0)) aim(ui, gunner, Aim::keys, angle_of(input.move));
        input = combined(input, ui.keys().pad_input(player, players).value_or(Input{}));
        if (player == 0) input = combined(input, read_on_screen(ui, OtherHalf::aim_and_fire));
        if (input.aim == Aim::stick) {
            aim(ui, gunner, Aim::stick, input.aim_angle);
            input.held |= fire_button;
        }

        std::uint32_t pressed =
            (input.pressed & fire_button) | (player == 0 ? handle_switches(ui, state, output) : 0);
        const bool taps_second = (input.pressed & second_button) != 0;
        const double held_s = std::exchange(
            gunner.second_held_s, (input.held & second_button) != 0 ? gunner.second_held_s + ui.step_s() : 0);
        const bool is_mission = state.run.mode == Mode::beacons;
        if (is_mission ? held_s < long_press_s && gunner.second_held_s >= long_press_s : taps_second)
            latched ^= auto_fire_button;
        if (is_mission && taps_second) pressed |= boost_button;

        const Pane& pane = state.panes[player];
        if (players > 1) draw_tags(ui, state, pane, latched != 0);
        const bool leaves_aim = has_autoplay(state, pane) && ui.time_s() - gunner.aimed_at_s > aim_hold_s;
        output.inputs[player] = {input.move, (input.held & fire_button) | latched, pressed,
                                 leaves_aim ? Aim::none : gunner.aim, gunner.angle};
    }
}

void Controls::draw_cross_hair(const Ui& ui, const SceneState& state) const {
    if (state.frame.my_seats.empty() || ui.keys().uses_touch() || is_over_switch(ui, state)) return;
    Ui::hide_cursor();
    if (gunners_[0].aim != Aim::pointer) return;
    const Vec2 centre = ui.mouse();
    ui.canvas().ring(centre, 11, 4, solid(palette::black, 0.5));
    ui.canvas().ring(centre, 11, 1.6, solid(palette::white));
    ui.canvas().disc(centre, 1.4, solid(palette::white));
    for (int arm = 0; arm < 4; ++arm) {
        const Vec2 way = heading(arm * pi / 2);
        ui.canvas().line(centre + way * 7.0, centre + way * 17.0, 2,
                         solid(palette::side(state.panes[0].seat)));
    }
}

}  // namespace periapsis::wave_defence
