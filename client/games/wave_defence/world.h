// What is in the arena, as one pane shows it.
#pragma once

#include <map>

#include "client/games/wave_defence/scene_state.h"
#include "client/gfx/effects.h"

namespace periapsis::wave_defence {

// For each robot that was hit a moment ago, by id: from 1 down to 0.
using Flashes = std::map<Cell, double>;

void draw_pane(const Ui& ui, const Sight& sight, const Pane& pane, const Effects& effects,
               const Flashes& flashes);

}  // namespace periapsis::wave_defence
