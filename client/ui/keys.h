// The keyboard and the gamepads, shared out among the people at this computer.
#pragma once

#include <SFML/Window/Event.hpp>
#include <array>
#include <bitset>
#include <string>

#include "common/input.h"

namespace periapsis {

constexpr int max_local_players = 4;

// What to call a player's controls.
struct ControlNames {
    std::string move;
    // For the game's first and second button.
    std::string first;
    std::string second;
};

class Keys {
public:
    using Key = sf::Keyboard::Key;

    void begin_frame();
    void handle(const sf::Event& event);

    // Since the frame began.
    bool was_pressed(Key key) const { return pressed_.test(key); }

    // Alone, a player has every key. With company each has their own, and the gamepads go to the last
    // players.
    Input input_for(int player, int players) const;
    static ControlNames names_for(int player, int players);

private:
    using KeySet = std::bitset<sf::Keyboard::KeyCount>;

    // From events, because asking for a key's state ignores which window has the focus.
    KeySet down_;
    KeySet pressed_;
    std::array<std::uint32_t, sf::Joystick::Count> pad_presses_{};
    bool has_focus_ = true;
};

}  // namespace periapsis
