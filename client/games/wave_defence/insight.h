// The overlay that shows what robots know, what they have considered, and what they chose.
#pragma once

#include "client/games/wave_defence/scene_state.h"

namespace periapsis::wave_defence {

class Insight {
public:
    // Draws each robot's choice and route, and every candidate of the one last under the mouse.
    void draw(const Ui& ui, const SceneState& state);

private:
    Cell focus_ = nobody;
    // Why the overlay is empty, and since when. The reason is shown for a few seconds.
    std::string empty_reason_;
    double empty_since_s_ = 0;
    double drawn_at_s_ = 0;
};

}  // namespace periapsis::wave_defence
