// Which key, button or axis does what.
#pragma once

#include <SFML/Window/Keyboard.hpp>
#include <array>
#include <vector>

#include "client/profile/preferences.h"

namespace periapsis {

constexpr int max_local_players = 4;

// Each player at the keyboard has a set of these.
enum class PlayerKey { up, left, down, right, first, second };
constexpr int keys_per_player = 6;

enum class Shortcut {
    menu,
    mute,
    fullscreen,
    overlay,
    auto_fire,
    upgrade_1,
    upgrade_2,
    upgrade_3,
    freeze,
    rematch,
    line_up,
    autoplay,
    insight
};
constexpr int shortcut_count = 13;

// The same for every gamepad.
enum class PadControl { first, second, menu, move_right, move_down, aim_right, aim_down };
constexpr int pad_control_count = 7;

// Controls are numbered: the players' keys, set by set, then the shortcuts, then the gamepad's.
constexpr int first_shortcut = max_local_players * keys_per_player;
constexpr int first_pad_control = first_shortcut + shortcut_count;
constexpr int control_count = first_pad_control + pad_control_count;

constexpr bool is_axis(int control) {
    return control >= first_pad_control + static_cast<int>(PadControl::move_right);
}

class Bindings {
public:
    using Key = sf::Keyboard::Key;

    // A name that it does not know leaves that control as it usually is.
    explicit Bindings(const Preferences& preferences = {});

    Key key(int player, PlayerKey which) const {
        return key_at(player * keys_per_player + static_cast<int>(which));
    }
    Key key(Shortcut which) const { return key_at(first_shortcut + static_cast<int>(which)); }
    // A button's number; or an axis's, plus one, and negative if it runs backwards.
    int pad(PadControl which) const { return values_[first_pad_control + static_cast<int>(which)]; }

    static std::string label(int control);
    // Of what it is bound to.
    std::string name(int control) const;
    std::string name(Shortcut which) const { return name(first_shortcut + static_cast<int>(which)); }

    // A control of the same kind that had this value gets the old one in exchange, so that none is left
    // unbound.
    void rebind(int control, int value, Preferences& preferences) const;

private:
    Key key_at(int control) const { return static_cast<Key>(values_[control]); }

    std::array<int, control_count> values_{};
};

}  // namespace periapsis
