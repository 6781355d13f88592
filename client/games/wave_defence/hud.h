// What lies over the arena: health, power-ups, the wave, the Sentinel's health, and banners.
#pragma once

#include "client/games/wave_defence/scene_state.h"

namespace periapsis::wave_defence {

// `hurt` goes from 1 down to 0 after the pane's drone is hit.
void draw_pane_hud(const Ui& ui, const Sight& sight, const Pane& pane, double hurt);
void draw_run_hud(const Ui& ui, const Sight& sight);

std::string name_of(Difficulty difficulty);

}  // namespace periapsis::wave_defence
