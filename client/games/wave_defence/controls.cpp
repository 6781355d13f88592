#include "client/games/wave_defence/controls.h"

namespace periapsis::wave_defence {
namespace {

constexpr std::uint32_t second_button = 2;
constexpr Box auto_fire_switch{1100, 16, 164, 30};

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
            {players == 1 ? keys.bindings().name(Shortcut::auto_fire) : names.second, "auto-fire"}};
}

// The first player has the mouse, and when alone, the arrows to aim with.
Input Controls::read_first(const Ui& ui, const Sight& sight) {
    const Keys& keys = ui.keys();
    const Keys::Mouse& mouse = keys.mouse();
    Gunner& gunner = gunners_[0];
    Input input = keys.group_input(0);
    const bool points = !keys.uses_touch();
    if (points && (mouse.has_moved || mouse.was_pressed)) gunner.aim = Aim::pointer;
    if (gunner.aim == Aim::pointer) gunner.angle = angle_of(ui.mouse() - sight.panes[0].box.centre());

    const bool is_alone = sight.panes.size() == 1;
    if (mouse.was_pressed) is_pressing_switch_ = is_alone && auto_fire_switch.contains(ui.mouse());
    if (points && mouse.is_down && !is_pressing_switch_) input.held |= fire_button;
    if (mouse.was_pressed && (points || is_pressing_switch_))
        input.pressed |= is_pressing_switch_ ? second_button : fire_button;
    if (!is_alone) return input;

    if (const Vec2 arrows = keys.group_input(1).move; arrows != Vec2(0))
        gunner = {gunner.auto_fires, Aim::keys, angle_of(arrows)};
    if (keys.was_pressed(Shortcut::auto_fire)) input.pressed |= second_button;
    const Colour colour = gunner.auto_fires ? palette::good : palette::quiet;
    ui.plate(auto_fire_switch, palette::space.faded(0.92), colour.faded(0.6), 8);
    ui.text(auto_fire_switch.centre(),
            keys.bindings().name(Shortcut::auto_fire) +
                (gunner.auto_fires ? " · Auto-fire on" : " · Auto-fire off"),
            {Font::small, colour, Align::centre, auto_fire_switch.width - 12});
    return input;
}

void Controls::read(const Ui& ui, const Sight& sight, Doings& doings) {
    const auto players = static_cast<int>(doings.inputs.size());
    for (int player = 0; player < std::min(players, seat_count); ++player) {
        Gunner& gunner = gunners_[player];
        Input input = player == 0 ? read_first(ui, sight) : ui.keys().group_input(player);
        // There are not enough keys for everyone to have two sets.
        if (player > 0 && input.move != Vec2(0))
            gunner = {gunner.auto_fires, Aim::keys, angle_of(input.move)};
        input = combined(input, ui.keys().pad_input(player, players).value_or(Input{}));
        if (player == 0) input = combined(input, read_on_screen(ui, OtherHalf::aim_and_fire));
        if (input.aim == Aim::stick) {
            gunner = {gunner.auto_fires, Aim::stick, input.aim_angle};
            input.held |= fire_button;
        }
        if ((input.pressed & second_button) != 0) gunner.auto_fires = !gunner.auto_fires;
        if (const Box& box = sight.panes[player].box; players > 1 && gunner.auto_fires)
            ui.tag({box.x + box.width - 104, box.y + 24}, "Auto-fire", palette::good);
        doings.inputs[player] = {input.move,
                                 (input.held & fire_button) | (gunner.auto_fires ? auto_fire_button : 0),
                                 input.pressed & fire_button, gunner.aim, gunner.angle};
    }
}

void Controls::draw_cross_hair(const Ui& ui, const Sight& sight) const {
    if (sight.frame.my_seats.empty() || ui.keys().uses_touch() || auto_fire_switch.contains(ui.mouse()))
        return;
    Ui::hide_cursor();
    if (gunners_[0].aim != Aim::pointer) return;
    const Vec2 centre = ui.mouse();
    ui.canvas().ring(centre, 11, 4, solid(palette::black, 0.5));
    ui.canvas().ring(centre, 11, 1.6, solid(palette::white));
    ui.canvas().disc(centre, 1.4, solid(palette::white));
    for (int arm = 0; arm < 4; ++arm) {
        const Vec2 way = heading(arm * pi / 2);
        ui.canvas().line(centre + way * 7.0, centre + way * 17.0, 2,
                         solid(palette::side(sight.panes[0].seat)));
    }
}

}  // namespace periapsis::wave_defence
