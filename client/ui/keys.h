// The keyboard and the gamepads, shared out among the people at this computer.
#pragma once

#include <SFML/Window/Event.hpp>
#include <array>
#include <bitset>
#include <optional>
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

    bool is_down(Key key) const { return down_.test(key) || pressed_.test(key); }
    bool lost_focus() const { return lost_focus_; }

    // The left button. A click that began and ended within one frame shows in both.
    struct Mouse {
        bool has_moved = false;
        bool is_down = false;
        bool was_pressed = false;
        bool was_released = false;
        Vec2 pressed_at_px{};
    };
    const Mouse& mouse() const { return mouse_; }
    Vec2 mouse_px() const { return mouse_px_; }

    // One set of keys: WASD, the arrows, IJKL or TFGH.
    Input group_input(int group) const;
    // Its right stick is the aim. Nothing if the player has no gamepad.
    std::optional<Input> pad_input(int player, int players) const;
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
    Mouse mouse_;
    Vec2 mouse_px_{-1, -1};
    bool has_focus_ = true;
    bool lost_focus_ = false;
};

}  // namespace periapsis
