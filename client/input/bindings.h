// Which key, button or axis does what.
#pragma once

#include <SFML/Window/Keyboard.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/profile/profile.h"

namespace periapsis {

constexpr int max_local_players = 4;

// Each player at the keyboard has a set of these.
enum class PlayerKey { up, left, down, right, first, second };
constexpr int keys_per_player = 6;

// A key for one action, which the player can rebind. A game declares its own in its folder.
struct Shortcut {
    // Its key in the profile's [bindings] table, so it must never change.
    std::string_view id;
    const char* label;
    sf::Keyboard::Key default_key;
};

constexpr Shortcut menu_shortcut{"menu", "Menu and pause", sf::Keyboard::P};
constexpr Shortcut mute_shortcut{"mute", "Mute", sf::Keyboard::M};
constexpr Shortcut fullscreen_shortcut{"full_screen", "Full screen", sf::Keyboard::F};
constexpr Shortcut overlay_shortcut{"overlay", "Connection overlay", sf::Keyboard::F9};
constexpr Shortcut rematch_shortcut{"rematch", "Rematch", sf::Keyboard::R};
constexpr Shortcut line_up_shortcut{"line_up", "New line-up, advisor", sf::Keyboard::N};

// Every gamepad shares one set of bindings for these.
enum class PadControl { first, second, menu, move_right, move_down, aim_right, aim_down };
constexpr int pad_control_count = 7;

// Controls are numbered in this order: each player's keys, the gamepad's controls, the shortcuts.
constexpr int first_pad_control = max_local_players * keys_per_player;
constexpr int first_shortcut = first_pad_control + pad_control_count;

enum class ControlKind { player_key, pad_button, pad_axis, shortcut };

class Bindings {
public:
    using Key = sf::Keyboard::Key;

    // A control keeps its default if the preferences bind it to an unknown name.
    explicit Bindings(const Preferences& preferences = {}, std::span<const Shortcut> game_shortcuts = {});

    Key key(int player, PlayerKey which) const {
        return static_cast<Key>(controls_[player * keys_per_player + static_cast<int>(which)].value);
    }
    Key key(const Shortcut& shortcut) const;
    // A button's number; or an axis's number plus one, negated if the axis is inverted.
    int pad(PadControl which) const { return controls_[first_pad_control + static_cast<int>(which)].value; }

    int shortcut_count() const { return static_cast<int>(controls_.size()) - first_shortcut; }
    ControlKind kind(int control) const { return controls_.at(control).kind; }
    std::string label(int control) const { return controls_.at(control).label; }
    // The name of the key, button or axis that it is bound to.
    std::string name(int control) const;
    std::string name(const Shortcut& shortcut) const;
    // If another control of the same kind has this value, the two swap, so that none is left unbound.
    void rebind(int control, int value, Preferences& preferences) const;

private:
    struct Control {
        std::string id;
        const char* label;
        ControlKind kind;
        int value;
    };

    std::vector<Control> controls_;
};

}  // namespace periapsis
