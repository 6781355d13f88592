#include "client/gfx/canvas.h"

#include <SFML/Graphics/Vertex.hpp>
#include <array>
#include <vector>

#include "client/gfx/clipping.h"

namespace periapsis {
namespace {

// With premultiplied alpha, additive paint is a colour with alpha 0, so both kinds share one draw call.
sf::Color premultiplied(Paint paint) {
    // Additive paint is invisible on a white page, so the light theme blends it normally.
    if (appearance.is_light && !paint.is_fixed)
        paint = {themed(paint.colour).faded(paint.is_light ? 0.8 : 1)};
    const double alpha = std::clamp(paint.colour.alpha, 0.0, 1.0);
    const auto byte = [](double value) { return static_cast<sf::Uint8>(std::clamp(value, 0.0, 1.0) * 255); };
    return {byte(paint.colour.red * alpha), byte(paint.colour.green * alpha), byte(paint.colour.blue * alpha),
            byte(paint.is_light ? 0 : alpha)};
}

sf::Vertex vertex(Vec2 px, sf::Color colour) {
    return {{static_cast<float>(px.x), static_cast<float>(px.y)}, colour};
}

// Which way, and how far, a stroke's edge lies from one of its points, for a half-width of 1.
Vec2 mitre(std::span<const Vec2> points, std::size_t index, bool closed) {
    const std::size_t count = points.size();
    const Vec2 before =
        closed || index > 0 ? unit(points[index] - points[(index + count - 1) % count]) : Vec2(0);
    const Vec2 after =
        closed || index + 1 < count ? unit(points[(index + 1) % count] - points[index]) : Vec2(0);
    const Vec2 along = unit(before + after);
    return perpendicular(along) / std::max({dot(along, before), dot(along, after), 0.6});
}

}  // namespace

struct Canvas::Batch {
    explicit Batch(Canvas& its_canvas) : canvas(its_canvas) {}

    void add(std::initializer_list<sf::Vertex> triangles) {
        // Bounds the memory used, since a server or a replay decides how much there is to draw.
        constexpr std::size_t max_vertices = 200'000;
        if (vertices.size() > max_vertices) canvas.flush();
        vertices.insert(vertices.end(), triangles);
    }

    void quad(Vec2 a, Vec2 b, sf::Color near, Vec2 c, Vec2 d, sf::Color far) {
        add({vertex(a, near), vertex(b, near), vertex(c, far), vertex(b, near), vertex(c, far),
             vertex(d, far)});
    }

    Canvas& canvas;
    std::vector<sf::Vertex> vertices;
    std::vector<Vec2> points;
};

Canvas::Canvas(sf::RenderTarget& target) : target_(target), batch_(std::make_unique<Batch>(*this)) {}

Canvas::~Canvas() = default;

void Canvas::set_transform(Transform transform, std::optional<Box> clip) {
    if (clip || clip_px_) flush();
    const Transform page = page_transform(size_of(target_)).after(page_);
    transform_ = page.after(transform);
    clip_px_.reset();
    if (clip) clip_px_ = box_around(page(clip->centre()), Vec2(clip->width, clip->height) * page.scale);
}

Box Canvas::window() const {
    return box_around(page_centre, size_of(target_) / page_transform(size_of(target_)).scale + 2.0);
}

void Canvas::flush() {
    std::vector<sf::Vertex>& vertices = batch_->vertices;
    const Box clip = clip_px_.value_or(box_around(size_of(target_) / 2.0, size_of(target_)));
    if (!vertices.empty() && clip_to(target_, clip.corner(), clip.far_corner())) {
        draw_triangles(target_, vertices, sf::BlendMode(sf::BlendMode::One, sf::BlendMode::OneMinusSrcAlpha));
    }
    vertices.clear();
}

void Canvas::fill(std::span<const Vec2> outline, Paint paint) {
    const sf::Color colour = premultiplied(paint);
    for (std::size_t i = 2; i < outline.size(); ++i) {
        batch_->add({vertex(transform_(outline[0]), colour), vertex(transform_(outline[i - 1]), colour),
                     vertex(transform_(outline[i]), colour)});
    }
}

void Canvas::fill(Box box, Paint paint) {
    shade(box.corner(), {box.x + box.width, box.y}, paint, {box.x, box.y + box.height}, box.far_corner(),
          paint);
}

void Canvas::shade(Vec2 a, Vec2 b, Paint near, Vec2 c, Vec2 d, Paint far) {
    batch_->quad(transform_(a), transform_(b), premultiplied(near), transform_(c), transform_(d),
                 premultiplied(far));
}

// `core` and `fringe` are half-widths in pixels: fully painted, and then fading out.
void Canvas::ribbon(std::span<const Vec2> points, bool closed, double core, double fringe, Paint paint) {
    if (points.size() < 2) return;
    const sf::Color colour = premultiplied(paint);
    Vec2 from = transform_(points[0]);
    Vec2 from_side = mitre(points, 0, closed);
    for (std::size_t i = 1; i < points.size() + (closed ? 1 : 0); ++i) {
        const Vec2 to = transform_(points[i % points.size()]);
        const Vec2 to_side = mitre(points, i % points.size(), closed);
        const auto strip = [&](double inner, double outer, sf::Color outer_colour) {
            batch_->quad(from + from_side * inner, to + to_side * inner, colour, from + from_side * outer,
                         to + to_side * outer, outer_colour);
        };
        if (core > 0) strip(-core, core, colour);
        strip(core, core + fringe, sf::Color::Transparent);
        strip(-core, -core - fringe, sf::Color::Transparent);
        from = to;
        from_side = to_side;
    }
}

void Canvas::stroke(std::span<const Vec2> points, double width, Paint paint, bool closed) {
    const double width_px = width * transform_.scale;
    ribbon(points, closed, std::max(0.0, width_px - 1) / 2, 1, paint.faded(std::min(1.0, width_px)));
}

void Canvas::haze(std::span<const Vec2> points, double width, Paint paint, bool closed) {
    ribbon(points, closed, 0, width * transform_.scale / 2, paint);
}

void Canvas::neon(std::span<const Vec2> points, double width, Colour colour, bool closed) {
    haze(points, width * 5, light(colour, 0.45), closed);
    stroke(points, width, solid(mix(colour, palette::white.faded(colour.alpha), 0.45)), closed);
}

void Canvas::line(Vec2 from, Vec2 to, double width, Paint paint) {
    stroke(std::array{from, to}, width, paint);
}

int Canvas::steps_for(double radius, double sweep) const {
    const double whole = std::clamp(4.5 * std::sqrt(std::max(0.0, radius * transform_.scale)), 8.0, 160.0);
    return std::max(1, static_cast<int>(std::ceil(whole * std::min(1.0, std::abs(sweep) / full_turn))));
}

void Canvas::band(Vec2 centre, double inner_radius, Paint inner, double outer_radius, Paint outer) {
    const sf::Color inner_colour = premultiplied(inner);
    const sf::Color outer_colour = premultiplied(outer);
    const int steps = steps_for(outer_radius, full_turn);
    Vec2 from = heading(0);
    for (int step = 1; step <= steps; ++step) {
        const Vec2 to = heading(full_turn * step / steps);
        batch_->quad(transform_(centre + from * inner_radius), transform_(centre + to * inner_radius),
                     inner_colour, transform_(centre + from * outer_radius),
                     transform_(centre + to * outer_radius), outer_colour);
        from = to;
    }
}

void Canvas::disc(Vec2 centre, double radius, Paint paint) {
    band(centre, 0, paint, radius, paint);
    ring(centre, radius, 1 / transform_.scale, paint);
}

void Canvas::glow(Vec2 centre, double radius, Paint paint) {
    // A falloff in two stages looks like light, where a linear one looks like a cone.
    band(centre, 0, paint, radius * 0.4, paint.faded(0.3));
    band(centre, radius * 0.4, paint.faded(0.3), radius, paint.faded(0));
}

void Canvas::arc(Vec2 centre, double radius, double from_angle, double sweep, double width, Paint paint) {
    const bool closed = sweep >= full_turn;
    const int steps = steps_for(radius, sweep);
    batch_->points.clear();
    for (int step = 0; step < steps + (closed ? 0 : 1); ++step) {
        batch_->points.push_back(centre + heading(from_angle + sweep * step / steps) * radius);
    }
    stroke(batch_->points, width, paint, closed);
}

void Canvas::dashed_ring(Vec2 centre, double radius, int dashes, double turn, double width, Paint paint) {
    const double period = full_turn / dashes;
    for (int dash = 0; dash < dashes; ++dash)
        arc(centre, radius, turn + dash * period, period * 0.55, width, paint);
}

}  // namespace periapsis
