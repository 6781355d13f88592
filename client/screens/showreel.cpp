#include <sstream>

#include "client/games/black_hole/world.h"
#include "client/platform/embedded.h"
#include "client/replay/cursor.h"
#include "client/screens/showreel.h"

namespace periapsis {
namespace {

// The field's size on the page, which leaves the menu's form clear.
constexpr Vec2 showreel_area{640, 560};
// The first countdown is left out.
constexpr double showreel_start_ticks = 3 * ticks_per_second;
constexpr double showreel_dimming = 0.25;

ReplayReader open_showreel() {
    const std::span<const unsigned char> bytes = showreel_file();
    return ReplayReader(std::make_unique<std::istringstream>(std::string(bytes.begin(), bytes.end())));
}

// Calmer than in a match: nothing shakes or flashes under a menu.
void add_sparks(Effects& effects, const black_hole::Sight& sight, const Event& event) {
    using black_hole::EventKind;
    const Vec2 place = black_hole::position_of(event);
    const Colour colour = sight.colour_of(event.subject);
    switch (static_cast<EventKind>(event.kind)) {
        case EventKind::pulse: return effects.wave(place, sight.field.pulse_radius, 0.55, colour);
        case EventKind::blast:
            effects.wave(place, sight.field.bomb_blast_radius, 0.45, palette::ember);
            return effects.burst(place, 50, 450, palette::ember);
        case EventKind::swallowed: return effects.burst(place, 90, 500, colour);
        case EventKind::bump:
        case EventKind::bounce:
        case EventKind::bullet_hit:
        case EventKind::meteor_hit: return effects.burst(place, 8, 240, colour);
        default: return;
    }
}

}  // namespace

struct Showreel::Parts {
    ReplayCursor cursor{open_showreel()};
    black_hole::Field field{cursor.picture().match->dials};
    Effects effects;
};

Showreel::Showreel() : parts_(std::make_unique<Parts>()) {}

Showreel::~Showreel() = default;

void Showreel::draw(const Ui& ui, Vec2 centre) {
    ReplayCursor& cursor = parts_->cursor;
    Effects& effects = parts_->effects;
    if (cursor.position() < showreel_start_ticks || cursor.position() >= cursor.length())
        cursor.seek(showreel_start_ticks);
    const double tick_before = std::floor(cursor.position());
    cursor.advance(ui.step_s() * ticks_per_second);

    const SceneFrame frame{.picture = cursor.picture(), .seats = std::vector<SeatLabel>(max_seats)};
    const black_hole::Sight sight(parts_->field, frame);
    for (const Event& event : frame.picture.events) add_sparks(effects, sight, event);
    if (std::floor(cursor.position()) > tick_before) {
        for (const black_hole::ShipRow& ship : sight.ships)
            effects.spark(position_of(ship), {}, 0.6, sight.colour_of(ship.seat));
    }
    effects.advance(ui.step_s(), [](Vec2 place) { return -unit(place) * 120.0; });

    Canvas& canvas = ui.canvas();
    const Box window = canvas.window();
    const Vec2 fit = showreel_area / sight.field.size;
    const double left = centre.x - showreel_area.x / 2 - 30;
    canvas.look_through({centre, std::min(fit.x, fit.y)},
                        Box{left, window.y, window.far_corner().x - left, window.height});
    effects.draw(canvas);
    draw_hole(canvas, sight, ui.time_s());
    draw_hazards(canvas, sight, ui.time_s());
    draw_ships(canvas, sight, ui.time_s());
    canvas.look_through();
    canvas.fill(window, solid(palette::space, showreel_dimming));
}

}  // namespace periapsis
