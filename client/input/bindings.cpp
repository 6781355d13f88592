#include "client/input/bindings.h"

#include <fmt/format.h>

#include <SFML/Window/Joystick.hpp>
#include <algorithm>
#include <array>
#include <optional>

#include "client/platform/platform.h"
#include "common/base/text.h"

namespace periapsis {
namespace {

using sf::Keyboard;

constexpr std::array<const char*, keys_per_player> player_key_ids{"up",    "left", "down",
                                                                  "right", "fire", "second"};
constexpr std::array<const char*, keys_per_player> player_key_labels{
    "Up", "Left", "Down", "Right", "Fire", "Bomb, boost, auto-fire"};
// The letters name positions on a QWERTY keyboard, so an AZERTY one gets ZQSD.
constexpr std::array<int, first_pad_control> default_player_keys{
    Keyboard::W,  Keyboard::A,    Keyboard::S,    Keyboard::D,     Keyboard::Space, Keyboard::LShift,
    Keyboard::Up, Keyboard::Left, Keyboard::Down, Keyboard::Right, Keyboard::Enter, Keyboard::RShift,
    Keyboard::I,  Keyboard::J,    Keyboard::K,    Keyboard::L,     Keyboard::U,     Keyboard::O,
    Keyboard::T,  Keyboard::F,    Keyboard::G,    Keyboard::H,     Keyboard::R,     Keyboard::Y};

std::string key_name(int key) {
    // In SFML's order.
    constexpr auto named = std::to_array<const char*>({"Esc",         "Left Ctrl",   "Left Shift",
                                                       "Left Alt",    "Left System", "Right Ctrl",
                                                       "Right Shift", "Right Alt",   "Right System",
                                                       "Menu",        "[",           "]",
                                                       ";",           ",",           ".",
                                                       "'",           "/",           "\\",
                                                       "`",           "=",           "-",
                                                       "Space",       "Enter",       "Backspace",
                                                       "Tab",         "Page Up",     "Page Down",
                                                       "End",         "Home",        "Insert",
                                                       "Delete",      "Keypad +",    "Keypad -",
                                                       "Keypad *",    "Keypad /",    "Left",
                                                       "Right",       "Up",          "Down"});
    static_assert(Keyboard::Escape + named.size() == Keyboard::Numpad0);
    if (key <= Keyboard::Z) return {static_cast<char>('A' + key)};
    if (key <= Keyboard::Num9) return std::to_string(key - Keyboard::Num0);
    if (key < Keyboard::Numpad0) return named.at(key - Keyboard::Escape);
    if (key <= Keyboard::Numpad9) return fmt::format("Keypad {}", key - Keyboard::Numpad0);
    return key <= Keyboard::F15 ? fmt::format("F{}", key - Keyboard::F1 + 1) : "Pause";
}

std::string name_for(ControlKind kind, int value) {
    if (kind == ControlKind::pad_axis) return fmt::format("Axis {:+}", value);
    return kind == ControlKind::pad_button ? fmt::format("Button {}", value + 1) : key_name(value);
}

// The inverse of name_for(), in any letter case.
std::optional<int> value_named(ControlKind kind, const std::string& name) {
    const bool is_axis = kind == ControlKind::pad_axis;
    const int last = is_axis                           ? int{sf::Joystick::AxisCount}
                     : kind == ControlKind::pad_button ? sf::Joystick::ButtonCount - 1
                                                       : Keyboard::KeyCount - 1;
    for (int value = is_axis ? -last : 0; value <= last; ++value) {
        if ((value != 0 || !is_axis) && lower_trimmed(name_for(kind, value)) == lower_trimmed(name))
            return value;
    }
    return std::nullopt;
}

}  // namespace

Bindings::Bindings(const Preferences& preferences, std::span<const Shortcut> game_shortcuts) {
    using enum ControlKind;
    for (int control = 0; control < first_pad_control; ++control) {
        const int which = control % keys_per_player;
        const int key = default_player_keys.at(control);
        controls_.push_back(
            {fmt::format("player_{}_{}", control / keys_per_player + 1, player_key_ids.at(which)),
             player_key_labels.at(which), player_key,
             key <= Keyboard::Z ? letter_in_place_of(static_cast<char>('a' + key)) - 'a' : key});
    }
    // In the order of PadControl.
    controls_.insert(controls_.end(), {{"pad_fire", "Fire, and choose", pad_button, 0},
                                       {"pad_second", "Bomb, and go back", pad_button, 1},
                                       {"pad_menu", "Menu and pause", pad_button, 7},
                                       {"pad_move_right", "Move right", pad_axis, sf::Joystick::X + 1},
                                       {"pad_move_down", "Move down", pad_axis, sf::Joystick::Y + 1},
                                       {"pad_aim_right", "Aim right", pad_axis, sf::Joystick::U + 1},
                                       {"pad_aim_down", "Aim down", pad_axis, sf::Joystick::V + 1}});

    std::vector all{menu_shortcut,    mute_shortcut,    fullscreen_shortcut,
                    overlay_shortcut, rematch_shortcut, line_up_shortcut};
    all.insert(all.end(), game_shortcuts.begin(), game_shortcuts.end());
    for (const Shortcut& one : all) {
        if (std::ranges::count(controls_, one.id, &Control::id) == 0)
            controls_.push_back({std::string(one.id), one.label, shortcut, one.default_key});
    }

    for (Control& control : controls_) {
        if (const auto chosen = preferences.bindings.find(control.id); chosen != preferences.bindings.end())
            control.value = value_named(control.kind, chosen->second).value_or(control.value);
    }
}

Bindings::Key Bindings::key(const Shortcut& shortcut) const {
    const auto found = std::ranges::find(controls_, shortcut.id, &Control::id);
    return found != controls_.end() ? static_cast<Key>(found->value) : shortcut.default_key;
}

std::string Bindings::name(int control) const {
    return name_for(kind(control), controls_.at(control).value);
}

std::string Bindings::name(const Shortcut& shortcut) const {
    return key_name(key(shortcut));
}

void Bindings::rebind(int control, int value, Preferences& preferences) const {
    for (const Control& other : controls_) {
        if (other.kind == kind(control) && std::abs(other.value) == std::abs(value))
            preferences.bindings[other.id] = name(control);
    }
    preferences.bindings[controls_.at(control).id] = name_for(kind(control), value);
}

}  // namespace periapsis
