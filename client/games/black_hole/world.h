// Draws what is on the field. The caller must have set the field's transform on the canvas.
#pragma once

#include "client/games/black_hole/scene_state.h"
#include "client/gfx/effects.h"

namespace periapsis::black_hole {

// The floor, and a grid that the hole and the blasts bend.
void draw_floor(Canvas& canvas, const SceneState& state, const Effects& effects);
void draw_hole(Canvas& canvas, const SceneState& state, double time_s);
// Bombs, meteors and bullets.
void draw_hazards(Canvas& canvas, const SceneState& state, double time_s);
void draw_ships(Canvas& canvas, const SceneState& state, double time_s);

// The border is drawn in page coordinates instead.
void draw_border(const Ui& ui, const SceneState& state);

}  // namespace periapsis::black_hole
