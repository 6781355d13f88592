#include "client/ui/keys.h"

#include <fmt/core.h>

#include <optional>
#include <span>
#include <vector>

namespace periapsis {
namespace {

using Key = Keys::Key;
using sf::Joystick;

constexpr unsigned pad_buttons = 2;
constexpr double dead_zone = 0.25;

struct KeyGroup {
    Key up, left, down, right;
    std::array<Key, pad_buttons> buttons;
    std::array<const char*, 3> names;
};

constexpr std::array<KeyGroup, max_local_players> groups{{
    {Key::W, Key::A, Key::S, Key::D, {Key::Space, Key::LShift}, {"WASD", "Space", "Left Shift"}},
    {Key::Up,
     Key::Left,
     Key::Down,
     Key::Right,
     {Key::Enter, Key::RShift},
     {"Arrows", "Enter", "Right Shift"}},
    {Key::I, Key::J, Key::K, Key::L, {Key::U, Key::O}, {"IJKL", "U", "O"}},
    {Key::T, Key::F, Key::G, Key::H, {Key::R, Key::Y}, {"TFGH", "R", "Y"}},
}};

std::optional<unsigned> pad_for(int player, int players) {
    std::vector<unsigned> pads;
    for (unsigned pad = 0; pad < Joystick::Count && std::ssize(pads) < players; ++pad) {
        if (Joystick::isConnected(pad) && Joystick::getButtonCount(pad) >= pad_buttons) pads.push_back(pad);
    }
    const auto index = player - (players - std::ssize(pads));
    return index >= 0 ? std::optional(pads[index]) : std::nullopt;
}

}  // namespace

void Keys::begin_frame() {
    pressed_.reset();
    pad_presses_ = {};
    mouse_ = {.is_down = mouse_.is_down, .pressed_at_px = mouse_.pressed_at_px};
    lost_focus_ = false;
}

void Keys::handle(const sf::Event& event) {
    const bool is_key = event.type == sf::Event::KeyPressed || event.type == sf::Event::KeyReleased;
    if (is_key && event.key.code != Key::Unknown) {
        const bool is_down = event.type == sf::Event::KeyPressed;
        // A held key repeats, for the text fields.
        if (is_down && !down_.test(event.key.code)) pressed_.set(event.key.code);
        down_.set(event.key.code, is_down);
    } else if (event.type == sf::Event::JoystickButtonPressed && event.joystickButton.button < pad_buttons) {
        pad_presses_.at(event.joystickButton.joystickId) |= 1U << event.joystickButton.button;
    } else if (event.type == sf::Event::MouseMoved) {
        mouse_px_ = {event.mouseMove.x, event.mouseMove.y};
        mouse_.has_moved = true;
    } else if ((event.type == sf::Event::MouseButtonPressed ||
                event.type == sf::Event::MouseButtonReleased) &&
               event.mouseButton.button == sf::Mouse::Left) {
        mouse_px_ = {event.mouseButton.x, event.mouseButton.y};
        mouse_.is_down = event.type == sf::Event::MouseButtonPressed;
        (mouse_.is_down ? mouse_.was_pressed : mouse_.was_released) = true;
        if (mouse_.is_down) mouse_.pressed_at_px = mouse_px_;
    } else if (event.type == sf::Event::LostFocus || event.type == sf::Event::GainedFocus) {
        has_focus_ = event.type == sf::Event::GainedFocus;
        lost_focus_ = !has_focus_;
        if (has_focus_) return;
        down_.reset();
        mouse_.is_down = false;
    }
}

Input Keys::group_input(int group) const {
    if (group >= std::ssize(groups)) return {};
    const KeyGroup& keys = groups[group];
    const auto amount = [this](Key key) { return is_down(key) ? 1.0 : 0.0; };
    Input input{.move = unit({amount(keys.right) - amount(keys.left), amount(keys.down) - amount(keys.up)})};
    for (unsigned button = 0; button < pad_buttons; ++button) {
        if (down_.test(keys.buttons[button])) input.held |= 1U << button;
        if (pressed_.test(keys.buttons[button])) input.pressed |= 1U << button;
    }
    return input;
}

std::optional<Input> Keys::pad_input(int player, int players) const {
    const auto pad = pad_for(player, players);
    if (!pad || !has_focus_) return std::nullopt;
    const auto stick = [&pad](Joystick::Axis x, Joystick::Axis y) {
        const Vec2 tilt =
            Vec2(Joystick::getAxisPosition(*pad, x), Joystick::getAxisPosition(*pad, y)) / 100.0;
        // Full strength in any direction, so that a stick is no faster or slower than keys.
        return length(tilt) > dead_zone ? unit(tilt) : Vec2(0);
    };
    const Vec2 aim = stick(Joystick::U, Joystick::V);
    Input input{.move = stick(Joystick::X, Joystick::Y),
                .pressed = pad_presses_.at(*pad),
                .aim = aim == Vec2(0) ? Aim::none : Aim::stick,
                .aim_angle = angle_of(aim)};
    for (unsigned button = 0; button < pad_buttons; ++button) {
        if (Joystick::isButtonPressed(*pad, button)) input.held |= 1U << button;
    }
    return input;
}

Input Keys::input_for(int player, int players) const {
    Input input = group_input(player);
    for (const Input& more :
         {players == 1 ? group_input(1) : Input{}, pad_input(player, players).value_or(Input{})}) {
        input = {unit(input.move + more.move), input.held | more.held, input.pressed | more.pressed};
    }
    return input;
}

ControlNames Keys::names_for(int player, int players) {
    if (const auto pad = pad_for(player, players); pad && players > 1) {
        return {fmt::format("Pad {}", *pad + 1), "Button 1", "Button 2"};
    }
    if (players == 1) return {"Arrows or WASD", "Space", "Shift"};
    const auto& names = groups[player % max_local_players].names;
    return {names[0], names[1], names[2]};
}

}  // namespace periapsis
