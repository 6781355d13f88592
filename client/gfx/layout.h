// Screens are laid out on a 1280 by 720 page, which is scaled to fit the window and centred in it.
#pragma once

#include "common/base/geometry.h"

namespace periapsis {

constexpr Vec2 page_size{1280, 720};
constexpr Vec2 page_centre{640, 360};

struct Box {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    Vec2 corner() const { return {x, y}; }
    Vec2 far_corner() const { return {x + width, y + height}; }
    Vec2 centre() const { return {x + width / 2, y + height / 2}; }
    bool contains(Vec2 point) const { return point == glm::clamp(point, corner(), far_corner()); }
    // Halfway down, this far in from the left or the right.
    Vec2 from_left(double inset) const { return {x + inset, y + height / 2}; }
    Vec2 from_right(double inset) const { return {x + width - inset, y + height / 2}; }
};

inline Box box_around(Vec2 centre, Vec2 size) {
    return {centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
}

// Maps one coordinate space into another by scaling and translating.
struct Transform {
    Vec2 origin{};
    double scale = 1;

    Vec2 operator()(Vec2 point) const { return origin + point * scale; }
    Vec2 invert(Vec2 point) const { return (point - origin) / scale; }
    Transform after(Transform inner) const { return {(*this)(inner.origin), scale * inner.scale}; }
};

inline Transform page_transform(Vec2 window_px) {
    const double scale = std::max(0.05, std::min(window_px.x / page_size.x, window_px.y / page_size.y));
    return {glm::round((window_px - page_size * scale) / 2.0), scale};
}

}  // namespace periapsis
