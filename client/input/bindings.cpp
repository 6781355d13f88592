#include "client/input/bindings.h"

#include <fmt/format.h>

#include <SFML/Window/Joystick.hpp>

#include "client/platform/platform.h"
#include "common/base/text.h"

namespace periapsis {
namespace {

using sf::Keyboard;

struct ControlInfo {
    const char* id;
    const char* label;
    int usual;
};

constexpr std::array<const char*, keys_per_player> player_key_ids{"up",    "left", "down",
                                                                  "right", "fire", "second"};
constexpr std::array<const char*, keys_per_player> player_key_labels{
    "Up", "Left", "Down", "Right", "Fire", "Bomb, boost, auto-fire"};
// As on a QWERTY keyboard. The letters stand for their places, so an AZERTY one gets ZQSD.
constexpr std::array<int, first_shortcut> usual_player_keys{
    Keyboard::W,  Keyboard::A,    Keyboard::S,    Keyboard::D,     Keyboard::Space, Keyboard::LShift,
    Keyboard::Up, Keyboard::Left, Keyboard::Down, Keyboard::Right, Keyboard::Enter, Keyboard::RShift,
    Keyboard::I,  Keyboard::J,    Keyboard::K,    Keyboard::L,     Keyboard::U,     Keyboard::O,
    Keyboard::T,  Keyboard::F,    Keyboard::G,    Keyboard::H,     Keyboard::R,     Keyboard::Y};

constexpr std::array<ControlInfo, shortcut_count + pad_control_count> other_controls{{
    {"menu", "Menu and pause", Keyboard::P},
    {"mute", "Mute", Keyboard::M},
    {"full_screen", "Full screen", Keyboard::F},
    {"overlay", "Connection overlay", Keyboard::F9},
    {"auto_fire", "Auto-fire", Keyboard::T},
    {"upgrade_1", "First upgrade", Keyboard::Num1},
    {"upgrade_2", "Second upgrade", Keyboard::Num2},
    {"upgrade_3", "Third upgrade", Keyboard::Num3},
    {"freeze", "Live or frozen field", Keyboard::L},
    {"rematch", "Rematch", Keyboard::R},
    {"line_up", "New line-up, advisor", Keyboard::N},
    {"autoplay", "Autoplay", Keyboard::U},
    {"insight", "Robots' minds", Keyboard::V},
    {"pad_fire", "Fire, and choose", 0},
    {"pad_second", "Bomb, and go back", 1},
    {"pad_menu", "Menu and pause", 7},
    {"pad_move_right", "Move right", sf::Joystick::X + 1},
    {"pad_move_down", "Move down", sf::Joystick::Y + 1},
    {"pad_aim_right", "Aim right", sf::Joystick::U + 1},
    {"pad_aim_down", "Aim down", sf::Joystick::V + 1},
}};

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

std::string name_for(int control, int value) {
    if (control < first_pad_control) return key_name(value);
    return is_axis(control) ? fmt::format("Axis {:+}", value) : fmt::format("Button {}", value + 1);
}

std::string id_for(int control) {
    if (control >= first_shortcut) return other_controls.at(control - first_shortcut).id;
    return fmt::format("player_{}_{}", control / keys_per_player + 1,
                       player_key_ids.at(control % keys_per_player));
}

int usual_for(int control) {
    if (control >= first_shortcut) return other_controls.at(control - first_shortcut).usual;
    const int key = usual_player_keys.at(control);
    return key <= Keyboard::Z ? letter_in_place_of(static_cast<char>('a' + key)) - 'a' : key;
}

int kind_of(int control) {
    return (control >= first_shortcut ? 1 : 0) + (control >= first_pad_control ? 1 : 0) +
           (is_axis(control) ? 1 : 0);
}

}  // namespace

Bindings::Bindings(const Preferences& preferences) {
    for (int control = 0; control < control_count; ++control) {
        values_[control] = usual_for(control);
        const auto chosen = preferences.bindings.find(id_for(control));
        if (chosen == preferences.bindings.end()) continue;
        constexpr int axes = sf::Joystick::AxisCount;
        const int last = control < first_pad_control ? Keyboard::KeyCount - 1
                         : is_axis(control)          ? axes
                                                     : sf::Joystick::ButtonCount - 1;
        for (int value = is_axis(control) ? -axes : 0; value <= last; ++value) {
            const bool is_it = lower_trimmed(name_for(control, value)) == lower_trimmed(chosen->second);
            if (is_it && (value != 0 || !is_axis(control))) values_[control] = value;
        }
    }
}

std::string Bindings::label(int control) {
    return control < first_shortcut ? player_key_labels.at(control % keys_per_player)
                                    : other_controls.at(control - first_shortcut).label;
}

std::string Bindings::name(int control) const {
    return name_for(control, values_.at(control));
}

void Bindings::rebind(int control, int value, Preferences& preferences) const {
    for (int other = 0; other < control_count; ++other) {
        if (kind_of(other) == kind_of(control) && std::abs(values_[other]) == std::abs(value))
            preferences.bindings[id_for(other)] = name(control);
    }
    preferences.bindings[id_for(control)] = name_for(control, value);
}

}  // namespace periapsis
