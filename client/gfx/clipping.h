// Draws with SFML, within a box of window pixels.
#pragma once

#include <SFML/Graphics/RenderTarget.hpp>

#include <span>
#include "client/gfx/layout.h"
#include "common/base/clock.h"

namespace periapsis {

inline Vec2 size_of(const sf::RenderTarget& target) {
    return {std::max(1U, target.getSize().x), std::max(1U, target.getSize().y)};
}

// What this frame has asked of the graphics driver so far.
struct Drawing {
    int calls = 0;
    Duration in_driver{};
};
inline Drawing drawing;

inline void draw_triangles(sf::RenderTarget& target, std::span<const sf::Vertex> vertices,
                           const sf::RenderStates& states) {
    const TimePoint began = Clock::now();
    target.draw(vertices.data(), vertices.size(), sf::Triangles, states);
    drawing = {drawing.calls + 1, drawing.in_driver + (Clock::now() - began)};
}

// False if nothing of the box is in the window.
inline bool clip_to(sf::RenderTarget& target, Vec2 low, Vec2 high) {
    const Vec2 window = size_of(target);
    const glm::vec2 corner = glm::round(glm::clamp(low, Vec2(0), window));
    const glm::vec2 size = glm::vec2(glm::round(glm::clamp(high, Vec2(0), window))) - corner;
    const glm::vec2 whole = window;
    sf::View view(sf::FloatRect(corner.x, corner.y, size.x, size.y));
    view.setViewport({corner.x / whole.x, corner.y / whole.y, size.x / whole.x, size.y / whole.y});
    target.setView(view);
    return size.x > 0 && size.y > 0;
}

}  // namespace periapsis
