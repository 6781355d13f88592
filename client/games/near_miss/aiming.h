// Press, drag and release, with a mouse, the keys or a gamepad. Everyone at the computer shares them.
#pragma once

#include "client/games/near_miss/field.h"
#include "client/gui/ui.h"

namespace periapsis::near_miss {

class Aiming {
public:
    struct Aimed {
        Vec2 spot{};
        // Nothing until it has been dragged.
        std::optional<double> angle;
        bool is_released = false;
    };

    // Once a frame. Nothing while no one is aiming.
    std::optional<Aimed> read(const Ui& ui, int player, int players);

private:
    std::optional<Aimed> read_mouse(const Ui& ui);
    std::optional<Aimed> read_cursor(const Ui& ui, int player, int players);

    std::optional<Vec2> pressed_at_;
    // For the keys and the gamepads.
    bool shows_cursor_ = false;
    Vec2 cursor_ = field_size / 2.0;
    std::optional<double> cursor_angle_;
    bool was_holding_ = false;
};

}  // namespace periapsis::near_miss
