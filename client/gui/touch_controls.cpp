#include "client/gui/touch_controls.h"

#include "client/input/keys.h"

namespace periapsis {
namespace {

constexpr double stick_reach = 60;
constexpr double stick_dead_zone = 12;

// Draws a stick, and returns its direction or zero.
Vec2 run_stick(const Ui& ui, const Keys::Touch& touch) {
    const Vec2 base = ui.to_page(touch.began_px);
    const Vec2 tilt = at_most(ui.to_page(touch.now_px) - base, stick_reach);
    ui.canvas().ring(base, stick_reach, 2, solid(palette::text, 0.35));
    ui.canvas().disc(base + tilt, 24, solid(palette::text, 0.3));
    return length(tilt) > stick_dead_zone ? unit(tilt) : Vec2(0);
}

}  // namespace

Input read_on_screen(const Ui& ui, OtherHalf other_half) {
    const Keys& keys = ui.keys();
    if (!keys.uses_touch()) return {};
    const double steering_side = keys.is_left_handed() ? 1 : -1;
    const auto label = [&](double side, double y, const char* words) {
        ui.caption({page_centre.x + side * 560, y}, words, palette::quiet, Align::centre);
    };
    label(steering_side, 620, "Drag to fly");
    label(-steering_side, 620, other_half == OtherHalf::two_buttons ? "Tap to fire" : "Drag to fire");
    if (other_half == OtherHalf::two_buttons) label(-steering_side, 130, "Tap to bomb");

    Input input;
    for (const auto& [finger, touch] : keys.touches()) {
        const Vec2 began = ui.to_page(touch.began_px) - page_centre;
        if (began.x * steering_side > 0) {
            input.move = run_stick(ui, touch);
        } else if (other_half == OtherHalf::two_buttons) {
            const std::uint32_t button = began.y > 0 ? first_button : second_button;
            input.held |= button;
            input.pressed |= touch.is_new ? button : 0;
            ui.canvas().fill(
                box_around(page_centre + Vec2(-steering_side, began.y > 0 ? 1 : -1) * page_size / 4.0,
                           page_size / 2.0),
                light(palette::accent, 0.06));
        } else if (const Vec2 aim = run_stick(ui, touch); aim != Vec2(0)) {
            input.aim = Aim::stick;
            input.aim_angle = angle_of(aim);
        }
    }
    return input;
}

}  // namespace periapsis
