// Reads the press, drag and release that drop a ball, from the mouse, the keys or a gamepad.
#pragma once

#include "client/games/near_miss/field.h"
#include "client/gui/ui.h"

namespace periapsis::near_miss {

class Aiming {
public:
    struct Aimed {
        Vec2 spot{};
        // Empty until the player has dragged.
        std::optional<double> angle;
        bool is_released = false;
    };

    // Call once a frame. Returns nothing while no one is aiming.
    std::optional<Aimed> read(const Ui& ui, int player, int players);

private:
    std::optional<Aimed> read_mouse(const Ui& ui);
    std::optional<Aimed> read_cursor(const Ui& ui, int player, int players);

    std::optional<Vec2> pressed_at_;
    // The cursor that the keys and the gamepads move.
    bool shows_cursor_ = false;
    Vec2 cursor_ = field_size / 2.0;
    std::optional<double> cursor_angle_;
    bool was_holding_ = false;
};

}  // namespace periapsis::near_miss
