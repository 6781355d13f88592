#include "client/games/black_hole/scene_state.h"

#include <algorithm>

namespace periapsis::black_hole {

SceneState::SceneState(const Field& field, const SceneFrame& frame)
    : field(field),
      frame(frame),
      arena(frame.picture.view.only<ArenaRow>()),
      seats(frame.picture.view.rows<SeatRow>()),
      ships(frame.picture.view.rows<ShipRow>()),
      hole_radius(std::max(1.0, to_px(arena.hole_radius))) {}

Cell SceneState::side_of(Cell seat) const {
    const SeatRow* found = find_by_id(seats, seat);
    return found == nullptr ? nobody : found->side;
}

Colour SceneState::colour_of(Cell seat) const {
    return side_of(seat) == nobody ? palette::white : palette::side(side_of(seat));
}

bool SceneState::is_alive(Cell seat) const {
    return std::ranges::count(ships, seat, &ShipRow::seat) > 0;
}

bool SceneState::is_mine(Cell seat) const {
    const SeatRow* found = find_by_id(seats, seat);
    return found != nullptr && found->bot == 0 && frame.seat(seat).controls;
}

}  // namespace periapsis::black_hole
