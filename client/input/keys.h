// The keyboard, the mouse, fingers and the gamepads, shared out among the people at this computer.
#pragma once

#include <SFML/Window/Event.hpp>
#include <bitset>
#include <map>
#include <optional>
#include <string>

#include "client/input/bindings.h"
#include "common/base/input.h"

namespace periapsis {

// The bits of Input::held and Input::pressed, on every device.
constexpr std::uint32_t first_button = 1;
constexpr std::uint32_t second_button = 2;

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

    explicit Keys(std::vector<Shortcut> game_shortcuts)
        : game_shortcuts_(std::move(game_shortcuts)), bindings_({}, game_shortcuts_) {}

    void begin_frame(const Preferences& preferences);
    void handle(const sf::Event& event);
    // Acts as if the key had been pressed and released.
    void tap(Key key) { pressed_.set(key); }
    const Bindings& bindings() const { return bindings_; }
    // A shortcut is ignored while one of these players uses its key to play.
    void set_players_flying(int players) { players_flying_ = players; }

    // Whether it was pressed during this frame.
    bool was_pressed(Key key) const { return pressed_.test(key); }
    bool was_pressed(const Shortcut& shortcut) const;
    bool lost_focus() const { return lost_focus_; }
    // For rebinding: the key, button or axis just pressed, if it suits this control.
    std::optional<int> captured_value(int control) const;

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

    // A finger, or the mouse where the player has asked for on-screen controls.
    struct Touch {
        Vec2 began_px{};
        Vec2 now_px{};
        bool is_new = true;
        bool has_ended = false;
    };
    const std::map<int, Touch>& touches() const { return touches_; }
    bool uses_touch() const { return preferences_.has_on_screen_controls || has_seen_finger_; }
    bool is_left_handed() const { return preferences_.is_left_handed; }

    // One player's set of keys.
    Input group_input(int group) const;
    // The player's gamepad, whose right stick aims. Nothing if they have none; pads go to the last players.
    std::optional<Input> pad_input(int player, int players) const;
    // Alone, a player has the first two sets.
    Input input_for(int player, int players) const;

    bool plays_by_pad(int player, int players) const;
    ControlNames group_names(int group) const;
    ControlNames names_for(int player, int players) const;

private:
    using KeySet = std::bitset<sf::Keyboard::KeyCount>;
    static constexpr int mouse_finger = -1;

    void handle_mouse(const sf::Event& event);
    void handle_pad(const sf::Event& event);
    void touch(int finger, Vec2 px, bool begins, bool ends);

    std::vector<Shortcut> game_shortcuts_;
    Preferences preferences_;
    Bindings bindings_;
    int players_flying_ = 0;
    // Tracked from events, because polling a key ignores which window has the focus.
    KeySet down_;
    KeySet pressed_;
    // For each pad, a bit for each of its buttons.
    std::array<std::uint32_t, sf::Joystick::Count> pad_presses_{};
    std::optional<int> pushed_axis_;
    bool pad_was_last_ = false;
    Mouse mouse_;
    Vec2 mouse_px_{-1, -1};
    std::map<int, Touch> touches_;
    bool has_seen_finger_ = false;
    bool has_focus_ = true;
    bool lost_focus_ = false;
};

}  // namespace periapsis
