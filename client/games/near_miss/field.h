// The torus on the page: its dashed edges, the balls, and their lines.
#pragma once

#include "client/games/near_miss/board.h"
#include "client/gfx/canvas.h"

namespace periapsis::near_miss {

constexpr double field_scale = 1.1;
constexpr Box field_box{112, 78, field_size.x* field_scale, field_size.y* field_scale};
constexpr Transform field_transform{{field_box.x, field_box.y}, field_scale};

// A ball that is being aimed.
struct Preview {
    Vec2 spot{};
    std::optional<double> angle;
    int seat = 0;
    bool is_legal = true;
};

// Each seat has a shape as well as a colour: dot, ring, triangle, square, cross, star.
void draw_ball(Canvas& canvas, Vec2 centre, double radius, int seat, Colour colour);

// In page coordinates.
void draw_edges(Canvas& canvas, bool is_frozen, double time_s);
// For the functions below, the caller must have set field_transform on the canvas.
void draw_balls(Canvas& canvas, const Board& board, double window_s, double time_s);
// Also draws each ball's path, which shows where it will pass but not when.
void draw_preview(Canvas& canvas, const Board& board, const Preview& preview);

}  // namespace periapsis::near_miss
