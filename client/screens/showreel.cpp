#include <sstream>

#include "client/games/black_hole/world.h"
#include "client/platform/embedded.h"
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

// Adds an event's particles, without the shake and flash of a real match.
void add_sparks(Effects& effects, const black_hole::SceneState& state, const Event& event) {
    using black_hole::EventKind;
    const Vec2 place = black_hole::position_of(event);
    const Colour colour = state.colour_of(event.subject);
    switch (static_cast<EventKind>(event.kind)) {
        case EventKind::pulse: return effects.wave(place, state.field.pulse_radius, 0.55, colour);
        case EventKind::blast:
            effects.wave(place, state.field.bomb_blast_radius, 0.45, palette::ember);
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

Showreel::Showreel() : cursor_(open_showreel()), field_(cursor_.picture().match->dials) {}

void Showreel::draw(const Ui& ui, Vec2 centre) {
    if (cursor_.position() < showreel_start_ticks || cursor_.position() >= cursor_.length())
        cursor_.seek(showreel_start_ticks);
    const double tick_before = std::floor(cursor_.position());
    cursor_.advance(ui.step_s() * ticks_per_second);

    const SceneFrame frame{.picture = cursor_.picture(), .seats = std::vector<SeatLabel>(max_seats)};
    const black_hole::SceneState state(field_, frame);
    for (const Event& event : frame.picture.events) add_sparks(effects_, state, event);
    if (std::floor(cursor_.position()) > tick_before) {
        for (const black_hole::ShipRow& ship : state.ships)
            effects_.spark(position_of(ship), {}, 0.6, state.colour_of(ship.seat));
    }
    effects_.advance(ui.step_s(), [](Vec2 place) { return -unit(place) * 120.0; });

    Canvas& canvas = ui.canvas();
    const Box window = canvas.window();
    const Vec2 fit = showreel_area / state.field.size;
    const double left = centre.x - showreel_area.x / 2 - 30;
    canvas.set_transform({centre, std::min(fit.x, fit.y)},
                         Box{left, window.y, window.far_corner().x - left, window.height});
    effects_.draw(canvas);
    draw_hole(canvas, state, ui.time_s());
    draw_hazards(canvas, state, ui.time_s());
    draw_ships(canvas, state, ui.time_s());
    canvas.set_transform();
    canvas.fill(window, solid(palette::space, showreel_dimming));
}

}  // namespace periapsis
