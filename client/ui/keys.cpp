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

std::span<const KeyGroup> groups_for(int player, int players) {
    if (player >= max_local_players) return {};
    return players == 1 ? std::span(groups).first(2) : std::span(groups).subspan(player, 1);
}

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
    } else if (event.type == sf::Event::LostFocus || event.type == sf::Event::GainedFocus) {
        has_focus_ = event.type == sf::Event::GainedFocus;
        down_.reset();
    }
}

Input Keys::input_for(int player, int players) const {
    Input input;
    // A tap that began and ended within one frame still counts for that frame.
    const KeySet active = down_ | pressed_;
    const auto amount = [&active](Key key) { return active.test(key) ? 1.0 : 0.0; };
    for (const KeyGroup& group : groups_for(player, players)) {
        input.move += Vec2(amount(group.right) - amount(group.left), amount(group.down) - amount(group.up));
        for (unsigned button = 0; button < pad_buttons; ++button) {
            if (down_.test(group.buttons[button])) input.held |= 1U << button;
            if (pressed_.test(group.buttons[button])) input.pressed |= 1U << button;
        }
    }
    if (const auto pad = pad_for(player, players); pad && has_focus_) {
        const Vec2 stick =
            Vec2(Joystick::getAxisPosition(*pad, Joystick::X), Joystick::getAxisPosition(*pad, Joystick::Y)) /
            100.0;
        if (length(stick) > dead_zone) input.move = stick;
        for (unsigned button = 0; button < pad_buttons; ++button) {
            if (Joystick::isButtonPressed(*pad, button)) input.held |= 1U << button;
        }
        input.pressed |= pad_presses_.at(*pad);
    }
    // Full strength in any direction, so that a stick is no faster or slower than keys.
    input.move = unit(input.move);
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
