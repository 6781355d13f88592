// The words over the field: the countdown with its hints, warnings, who fell, and who took the round.
#pragma once

#include <string>

#include "client/games/black_hole/scene_state.h"

namespace periapsis::black_hole {

class Banners {
public:
    void on_event(const SceneState& state, const Event& event);
    void draw(const Ui& ui, const SceneState& state);

private:
    struct Fading {
        std::string words;
        Colour colour;
        double left_s = 0;
    };

    Fading headline_;
    Fading fall_;
};

}  // namespace periapsis::black_hole
