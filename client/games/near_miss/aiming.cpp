#include "client/games/near_miss/aiming.h"

#include <utility>

#include "client/input/keys.h"

namespace periapsis::near_miss {
namespace {

// A shorter drag is a tap.
constexpr double least_drag_px = 14;
constexpr double cursor_speed = 340;
constexpr double quick_turn = radians(140);
constexpr double fine_turn = radians(8);

}  // namespace

std::optional<Aiming::Aimed> Aiming::read(const Ui& ui, int player, int players) {
    const auto by_mouse = read_mouse(ui);
    if (by_mouse) shows_cursor_ = false;
    return by_mouse ? by_mouse : read_cursor(ui, player, players);
}

std::optional<Aiming::Aimed> Aiming::read_mouse(const Ui& ui) {
    const Keys::Mouse& mouse = ui.keys().mouse();
    if (const Vec2 place = ui.to_page(mouse.pressed_at_px); mouse.was_pressed && field_box.contains(place))
        pressed_at_ = field_transform.invert(place);
    // The release can be missed, while a menu is open or the window lacks the focus.
    if (!mouse.is_down && !mouse.was_released) pressed_at_.reset();
    if (!pressed_at_) return std::nullopt;

    const Vec2 drag = field_transform.invert(ui.mouse()) - *pressed_at_;
    const Aimed aimed{*pressed_at_,
                      length(drag) >= least_drag_px ? std::optional(angle_of(drag)) : std::nullopt,
                      !mouse.is_down};
    if (aimed.is_released) pressed_at_.reset();
    return aimed;
}

std::optional<Aiming::Aimed> Aiming::read_cursor(const Ui& ui, int player, int players) {
    const Keys& keys = ui.keys();
    const Input pad = keys.pad_input(player, players).value_or(keys.pad_input(0, 1).value_or(Input{}));
    const Vec2 pushed = keys.group_input(0).move + keys.group_input(1).move;
    const bool is_holding =
        ((keys.group_input(0).held | keys.group_input(0).pressed | pad.held) & first_button) != 0;
    const bool was_holding = std::exchange(was_holding_, is_holding);
    shows_cursor_ = shows_cursor_ || is_holding || pushed != Vec2(0) || pad.move != Vec2(0);
    if (!shows_cursor_) return std::nullopt;

    if (!is_holding) {
        const Aimed aimed{cursor_, std::exchange(cursor_angle_, std::nullopt), was_holding};
        cursor_ = wrapped(cursor_ + unit(pushed + pad.move) * cursor_speed * ui.step_s());
        return aimed;
    }
    if (pushed != Vec2(0)) {
        cursor_angle_ = cursor_angle_
                            ? *cursor_angle_ + (pushed.x * quick_turn + pushed.y * fine_turn) * ui.step_s()
                            : angle_of(pushed);
    }
    if (pad.move != Vec2(0)) cursor_angle_ = angle_of(pad.move);
    return Aimed{cursor_, cursor_angle_};
}

}  // namespace periapsis::near_miss
