// The overlay that shows what robots know, what they have considered, and what they chose.
#pragma once

#include "client/games/wave_defence/sight.h"

namespace periapsis::wave_defence {

class Insight {
public:
    // Each robot's choice and route, and all the candidates of one: the last that the mouse was on.
    void draw(const Ui& ui, const Sight& sight);

private:
    Cell focus_ = nobody;
};

}  // namespace periapsis::wave_defence
