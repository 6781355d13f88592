// Turns the mouse, the keys and the gamepads into each drone's input, and draws the cross-hair.
#pragma once

#include "client/games/wave_defence/scene_state.h"

namespace periapsis::wave_defence {

constexpr Shortcut auto_fire_shortcut{"auto_fire", "Auto-fire", sf::Keyboard::T};
constexpr Shortcut autoplay_shortcut{"autoplay", "Autoplay", sf::Keyboard::U};
constexpr Shortcut insight_shortcut{"insight", "Robots' minds", sf::Keyboard::V};
constexpr std::array<Shortcut, offer_count> upgrade_shortcuts{
    {{"upgrade_1", "First upgrade", sf::Keyboard::Num1},
     {"upgrade_2", "Second upgrade", sf::Keyboard::Num2},
     {"upgrade_3", "Third upgrade", sf::Keyboard::Num3}}};

Hints control_hints(const Keys& keys, int player, int players);
// In a maze the second button boosts.
Hints mission_hints(const Keys& keys, int player, int players);
bool has_autoplay(const SceneState& state, const Pane& pane);

class Controls {
public:
    void read(const Ui& ui, const SceneState& state, SceneOutput& output);
    // The cross-hair follows the mouse directly, with no network delay.
    void draw_cross_hair(const Ui& ui, const SceneState& state) const;

private:
    struct Gunner {
        // The device that the player last aimed with.
        Aim aim = Aim::none;
        double angle = 0;
        double aimed_at_s = 0;
        // How long the second button has been down.
        double second_held_s = 0;
    };

    static void aim(const Ui& ui, Gunner& gunner, Aim with, double angle);
    Input read_first(const Ui& ui, const SceneState& state);
    // Draws and reads the on-screen switches. Returns the buttons that they pressed.
    std::uint32_t handle_switches(const Ui& ui, const SceneState& state, SceneOutput& output);

    std::array<Gunner, seat_count> gunners_{};
    bool is_pressing_switch_ = false;
};

}  // namespace periapsis::wave_defence
