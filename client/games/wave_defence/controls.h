// Turns the mouse, the keys and the gamepads into each drone's input, and draws the cross-hair.
#pragma once

#include "client/games/wave_defence/scene_state.h"

namespace periapsis::wave_defence {

Hints control_hints(const Keys& keys, int player, int players);
// In a maze the second button boosts.
Hints mission_hints(const Keys& keys, int player, int players);
bool has_autoplay(const Sight& sight, const Pane& pane);

class Controls {
public:
    void read(const Ui& ui, const Sight& sight, Doings& doings);
    // It is where the mouse is now, whatever the network does.
    void draw_cross_hair(const Ui& ui, const Sight& sight) const;

private:
    struct Gunner {
        // With whatever they touched last.
        Aim aim = Aim::none;
        double angle = 0;
        double aimed_at_s = 0;
        // Since the second button went down.
        double second_held_s = 0;
    };

    static void aim(const Ui& ui, Gunner& gunner, Aim with, double angle);
    Input read_first(const Ui& ui, const Sight& sight);
    // Gives the buttons pressed.
    std::uint32_t run_switches(const Ui& ui, const Sight& sight, Doings& doings);

    std::array<Gunner, seat_count> gunners_{};
    bool is_pressing_switch_ = false;
};

}  // namespace periapsis::wave_defence
