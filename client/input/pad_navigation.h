// Lets a gamepad work the menus, by pressing the keys that do.
#pragma once

#include <SFML/Window/Event.hpp>
#include <optional>

#include "client/input/bindings.h"

namespace periapsis {

class PadNavigation {
public:
    // The key that this event amounts to a tap of, if any.
    std::optional<sf::Keyboard::Key> key_for(const sf::Event& event, const Bindings& bindings) {
        using sf::Keyboard;
        if (event.type == sf::Event::JoystickButtonPressed) {
            const auto button = static_cast<int>(event.joystickButton.button);
            if (button == bindings.pad(PadControl::first)) return Keyboard::Enter;
            if (button == bindings.pad(PadControl::second)) return Keyboard::Escape;
        }
        if (event.type != sf::Event::JoystickMoved) return std::nullopt;
        const sf::Event::JoystickMoveEvent& move = event.joystickMove;
        // It must come most of the way back before it counts again, so that a trembling thumb moves one step.
        bool& is_pushed = is_pushed_.at(move.joystickId).at(move.axis);
        const bool was_pushed = is_pushed;
        is_pushed = std::abs(move.position) > (was_pushed ? 30.0F : 60.0F);
        if (was_pushed || !is_pushed) return std::nullopt;

        const int pushed = (move.axis + 1) * (move.position > 0 ? 1 : -1);
        for (const int right : {bindings.pad(PadControl::move_right), sf::Joystick::PovX + 1}) {
            if (std::abs(pushed) == std::abs(right))
                return pushed == right ? Keyboard::Right : Keyboard::Left;
        }
        for (const int down : {bindings.pad(PadControl::move_down), sf::Joystick::PovY + 1}) {
            if (std::abs(pushed) == std::abs(down)) return pushed == down ? Keyboard::Down : Keyboard::Up;
        }
        return std::nullopt;
    }

private:
    std::array<std::array<bool, sf::Joystick::AxisCount>, sf::Joystick::Count> is_pushed_{};
};

}  // namespace periapsis
