// Smooth and glowing vector shapes, batched into few draw calls.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "client/gfx/layout.h"
#include "client/gfx/palette.h"

namespace sf {
class RenderTarget;
}

namespace periapsis {

// A colour either covers what is behind it, or adds its light to it.
struct Paint {
    Colour colour;
    bool is_light = false;
    // If set, the light theme leaves the colour unchanged.
    bool is_fixed = false;

    Paint faded(double share) const { return {colour.faded(share), is_light, is_fixed}; }
};

inline Paint solid(Colour colour, double alpha = 1) {
    return {colour.faded(alpha), false};
}

inline Paint light(Colour colour, double strength = 1) {
    return {colour.faded(strength), true};
}

class Canvas {
public:
    explicit Canvas(sf::RenderTarget& target);
    ~Canvas();

    // Later shapes are mapped onto the page by `transform`, and cut to `clip`, a box on the page.
    void set_transform(Transform transform = {}, std::optional<Box> clip = std::nullopt);
    // Puts the whole page, from now on, where `transform` maps it.
    void place_page(Transform transform) {
        page_ = transform;
        set_transform();
    }
    // The whole window, on the page.
    Box window() const;
    void flush();

    // Fills a triangle fan, so the outline must be star-shaped about its first point.
    void fill(std::span<const Vec2> outline, Paint paint);
    void fill(Box box, Paint paint);
    // Goes from one paint along the edge a-b to the other along c-d.
    void shade(Vec2 a, Vec2 b, Paint near, Vec2 c, Vec2 d, Paint far);

    void stroke(std::span<const Vec2> points, double width, Paint paint, bool closed = false);
    // A stroke that fades to nothing at its sides.
    void haze(std::span<const Vec2> points, double width, Paint paint, bool closed = false);
    // A bright stroke in a haze of its own colour.
    void neon(std::span<const Vec2> points, double width, Colour colour, bool closed = false);
    void line(Vec2 from, Vec2 to, double width, Paint paint);

    void disc(Vec2 centre, double radius, Paint paint);
    void glow(Vec2 centre, double radius, Paint paint);
    void band(Vec2 centre, double inner_radius, Paint inner, double outer_radius, Paint outer);
    void arc(Vec2 centre, double radius, double from_angle, double sweep, double width, Paint paint);
    void ring(Vec2 centre, double radius, double width, Paint paint) {
        arc(centre, radius, 0, full_turn, width, paint);
    }
    void dashed_ring(Vec2 centre, double radius, int dashes, double turn, double width, Paint paint);

private:
    struct Batch;

    void ribbon(std::span<const Vec2> points, bool closed, double core, double fringe, Paint paint);
    int steps_for(double radius, double sweep) const;

    sf::RenderTarget& target_;
    std::unique_ptr<Batch> batch_;
    Transform page_;
    Transform transform_;
    std::optional<Box> clip_px_;
};

}  // namespace periapsis
