// Draws a run: the arena in each pane, and the HUD over it.
#pragma once

#include <map>

#include "client/games/wave_defence/scene_state.h"
#include "client/gfx/effects.h"

namespace periapsis::wave_defence {

// For each robot that was hit a moment ago, by id: from 1 down to 0.
using Flashes = std::map<Cell, double>;

void draw_pane(const Ui& ui, const SceneState& state, const Pane& pane, const Effects& effects,
               const Flashes& flashes);

// `hurt` goes from 1 down to 0 after the pane's drone is hit.
void draw_pane_hud(const Ui& ui, const SceneState& state, const Pane& pane, double hurt);
void draw_minimap(const Ui& ui, const SceneState& state, const Pane& pane);
void draw_run_hud(const Ui& ui, const SceneState& state);

std::string name_of(Difficulty difficulty);

}  // namespace periapsis::wave_defence
