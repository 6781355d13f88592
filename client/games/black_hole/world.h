// What is on the field. The canvas must look through the field's lens.
#pragma once

#include "client/games/black_hole/scene_state.h"
#include "client/gfx/effects.h"

namespace periapsis::black_hole {

// The floor, and a grid that the hole and the blasts bend.
void draw_floor(Canvas& canvas, const Sight& sight, const Effects& effects);
void draw_hole(Canvas& canvas, const Sight& sight, double time_s);
// Bombs, meteors and bullets.
void draw_hazards(Canvas& canvas, const Sight& sight, double time_s);
void draw_ships(Canvas& canvas, const Sight& sight, double time_s);

}  // namespace periapsis::black_hole
