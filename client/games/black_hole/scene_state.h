// One frame of the arena, read out of the picture.
#pragma once

#include <vector>

#include "client/games/scene.h"
#include "common/games/black_hole.h"

namespace periapsis::black_hole {

// The server's dials, and where the field lies on the page.
struct Field {
    explicit Field(const SharedDials& dials);

    Vec2 size;
    int wins;
    double ship_radius;
    double capture_gap;
    double pulse_radius;
    double bomb_radius;
    double bomb_blast_radius;
    double bomb_trigger_radius;
    Lens lens;
    Box box;
};

struct Sight {
    Sight(const Field& field, const SceneFrame& frame);

    const Field& field;
    const SceneFrame& frame;
    ArenaRow arena;
    std::vector<SeatRow> seats;
    std::vector<ShipRow> ships;
    double hole_radius;

    Cell side_of(Cell seat) const;
    Colour colour_of(Cell seat) const;
    bool is_alive(Cell seat) const;
    // Played at this computer, and by its player rather than a bot.
    bool is_mine(Cell seat) const;
};

}  // namespace periapsis::black_hole
