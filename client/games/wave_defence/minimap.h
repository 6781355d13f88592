// The whole maze in a corner of a pane: its beacons, the drones, and the robots near them.
#pragma once

#include "client/games/wave_defence/scene_state.h"

namespace periapsis::wave_defence {

void draw_minimap(const Ui& ui, const Sight& sight, const Pane& pane);

}  // namespace periapsis::wave_defence
