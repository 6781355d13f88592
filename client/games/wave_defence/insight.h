// The overlay that shows what robots know, what they have considered, and what they chose.
#pragma once

#include "client/games/wave_defence/scene_state.h"

namespace periapsis::wave_defence {

class Insight {
public:
    // Each robot's choice and route, and all the candidates of one: the last that the mouse was on.
    void draw(const Ui& ui, const Sight& sight);

private:
    Cell focus_ = nobody;
    // Why it has nothing to show, and since when. It says so only for a while.
    std::string excuse_;
    double excused_at_s_ = 0;
    double drawn_at_s_ = 0;
};

}  // namespace periapsis::wave_defence
