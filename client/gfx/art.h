// Pictures that the menus and the games share.
#pragma once

#include "client/gfx/canvas.h"

namespace periapsis {

// Fills the window.
void draw_stars(Canvas& canvas, double time_s);
void draw_black_hole(Canvas& canvas, Vec2 centre, double radius, double reach, Colour tint, double time_s);
// Each side has a hull of its own.
void draw_dart(Canvas& canvas, Vec2 centre, double facing, double radius, Colour colour, int side = 0);
void draw_flame(Canvas& canvas, Vec2 centre, double facing, double radius, Colour colour, double time_s);
// The background of the screens that are mostly panels.
void draw_quiet_backdrop(Canvas& canvas, double time_s);

}  // namespace periapsis
