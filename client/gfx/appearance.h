// The theme, and how much the picture may shake and flash. Everything is drawn for the dark theme, and mapped
// here.
#pragma once

#include <algorithm>

#include "client/gfx/palette.h"

namespace periapsis {

struct Look {
    bool is_light = false;
    double shake = 1;
    double flash = 1;
};

// There is one window, whose loop sets this from the player's settings.
inline Look look;

// The light theme turns lightness over and keeps the hue, so red stays red and every contrast stays a
// contrast.
inline Colour themed(Colour colour) {
    if (!look.is_light) return colour;
    const auto [least, most] = std::minmax({colour.red, colour.green, colour.blue});
    const double shift = 1 - most - least;
    return {colour.red + shift, colour.green + shift, colour.blue + shift, colour.alpha};
}

}  // namespace periapsis
