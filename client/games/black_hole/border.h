// The frame round the field. Each side has an edge, in its colour and pattern, with its names and its score.
#pragma once

#include "client/games/black_hole/scene_state.h"

namespace periapsis::black_hole {

void draw_border(const Ui& ui, const Sight& sight);

}  // namespace periapsis::black_hole
