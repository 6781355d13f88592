// The recorded bot match that plays behind the main menu, without sound or text.
#pragma once

#include "client/games/black_hole/scene_state.h"
#include "client/gfx/effects.h"
#include "client/replay/cursor.h"

namespace periapsis {

class Showreel {
public:
    Showreel();
    void draw(const Ui& ui, Vec2 centre);

private:
    ReplayCursor cursor_;
    black_hole::Field field_;
    Effects effects_;
};

}  // namespace periapsis
