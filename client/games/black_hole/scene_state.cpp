#include "client/games/black_hole/scene_state.h"

#include <algorithm>

namespace periapsis::black_hole {
namespace {

// What is left of the page is for the frame, the names and the scores.
constexpr Vec2 field_area{944, 604};

}  // namespace

Field::Field(const SharedDials& dials)
    : size(glm::clamp(Vec2(dial_value(dials, "width"), dial_value(dials, "height")), 100.0, 10'000.0)),
      wins(static_cast<int>(std::clamp(dial_value(dials, "wins"), 1.0, 9.0))),
      ship_radius(dial_value(dials, "ship_radius")),
      capture_gap(dial_value(dials, "capture_gap")),
      pulse_radius(dial_value(dials, "pulse_radius")),
      bomb_radius(dial_value(dials, "bomb_radius")),
      bomb_blast_radius(dial_value(dials, "bomb_blast_radius")),
      bomb_trigger_radius(dial_value(dials, "bomb_trigger_radius")),
      lens{page_centre, std::min(field_area.x / size.x, field_area.y / size.y)},
      box(box_around(page_centre, size * lens.scale)) {}

Sight::Sight(const Field& field, const SceneFrame& frame)
    : field(field),
      frame(frame),
      arena(frame.picture.view.only<ArenaRow>()),
      seats(frame.picture.view.rows<SeatRow>()),
      ships(frame.picture.view.rows<ShipRow>()),
      hole_radius(std::max(1.0, to_px(arena.hole_radius))) {}

Cell Sight::side_of(Cell seat) const {
    const SeatRow* found = find_by_id(seats, seat);
    return found == nullptr ? nobody : found->side;
}

Colour Sight::colour_of(Cell seat) const {
    return side_of(seat) == nobody ? palette::white : palette::side(side_of(seat));
}

bool Sight::is_alive(Cell seat) const {
    return std::ranges::count(ships, seat, &ShipRow::seat) > 0;
}

bool Sight::is_mine(Cell seat) const {
    const SeatRow* found = find_by_id(seats, seat);
    return found != nullptr && found->bot == 0 && frame.seat(seat).controls;
}

}  // namespace periapsis::black_hole
