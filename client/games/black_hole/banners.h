// The words over the field: the countdown with its hints, warnings, who fell, and who took the round.
#pragma once

#include <string>

#include "client/games/black_hole/scene_state.h"

namespace periapsis::black_hole {

class Banners {
public:
    void on_event(const Sight& sight, const Event& event);
    void draw(const Ui& ui, const Sight& sight);

private:
    struct Fading {
        std::string words;
        Colour colour;
        double left_s = 0;
    };

    Fading shout_;
    Fading fall_;
};

}  // namespace periapsis::black_hole
