// The arena's rows for one frame, decoded from the picture.
#pragma once

#include <algorithm>
#include <vector>

#include "client/games/scene.h"
#include "common/games/black_hole.h"

namespace periapsis::black_hole {

// The server's dials, and where the field lies on the page.
struct Field {
    explicit Field(SharedDials shared) : dials(std::move(shared)) {}

    double dial(std::string_view name) const { return dial_value(dials, name); }

    // The rest of the page is for the border, the names and the scores.
    static constexpr Vec2 area{944, 604};

    SharedDials dials;
    Vec2 size = glm::clamp(Vec2(dial("width"), dial("height")), 100.0, 10'000.0);
    int wins = static_cast<int>(std::clamp(dial("wins"), 1.0, 9.0));
    double ship_radius = dial("ship_radius");
    double capture_gap = dial("capture_gap");
    double pulse_radius = dial("pulse_radius");
    double bomb_radius = dial("bomb_radius");
    double bomb_blast_radius = dial("bomb_blast_radius");
    double bomb_trigger_radius = dial("bomb_trigger_radius");
    Transform transform{page_centre, std::min(area.x / size.x, area.y / size.y)};
    Box box = box_around(page_centre, size* transform.scale);
};

struct SceneState {
    SceneState(const Field& field, const SceneFrame& frame);

    const Field& field;
    const SceneFrame& frame;
    ArenaRow arena;
    std::vector<SeatRow> seats;
    std::vector<ShipRow> ships;
    double hole_radius;

    Cell side_of(Cell seat) const;
    Colour colour_of(Cell seat) const;
    bool is_alive(Cell seat) const;
    // Whether a person at this computer is playing the seat, rather than a stand-in bot.
    bool is_mine(Cell seat) const;
};

}  // namespace periapsis::black_hole
