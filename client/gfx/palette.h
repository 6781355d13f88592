// The colours of the whole client.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

namespace periapsis {

// Each from 0 to 1.
struct Colour {
    double red = 0;
    double green = 0;
    double blue = 0;
    double alpha = 1;

    constexpr Colour faded(double share) const { return {red, green, blue, alpha * share}; }
};

constexpr Colour rgb(unsigned hex) {
    return {(hex >> 16) / 255.0, (hex >> 8 & 0xFF) / 255.0, (hex & 0xFF) / 255.0};
}

constexpr Colour mix(Colour a, Colour b, double share) {
    return {std::lerp(a.red, b.red, share), std::lerp(a.green, b.green, share),
            std::lerp(a.blue, b.blue, share), std::lerp(a.alpha, b.alpha, share)};
}

namespace palette {

constexpr Colour black = rgb(0x000000);
constexpr Colour white = rgb(0xFFFFFF);
constexpr Colour space = rgb(0x05060F);
constexpr Colour panel = rgb(0x0D1126);
constexpr Colour control = rgb(0x182042);
constexpr Colour edge = rgb(0x303C73);
constexpr Colour text = rgb(0xEAF0FF);
constexpr Colour quiet = rgb(0x94A0CC);
constexpr Colour accent = rgb(0x4FD8FF);
constexpr Colour good = rgb(0x62F0A0);
constexpr Colour danger = rgb(0xFF4D66);
constexpr Colour ember = rgb(0xFF9A3D);
constexpr Colour violet = rgb(0x7A4DFF);

// The first two are also the blue and the red team.
constexpr std::array sides{rgb(0x3DB8FF), rgb(0xFF5277), rgb(0x6BF07A),
                           rgb(0xFFCC3D), rgb(0xC48BFF), rgb(0xF2F2F2)};

constexpr Colour side(int number) {
    return sides[static_cast<unsigned>(number) % sides.size()];
}

}  // namespace palette
// The theme, and how much the picture may shake and flash. Colours are written for the dark theme.
struct Appearance {
    bool is_light = false;
    double shake = 1;
    double flash = 1;
};

// There is one window, whose loop sets this from the player's settings.
inline Appearance appearance;

// The light theme inverts lightness and keeps the hue, so red stays red and contrasts are preserved.
inline Colour themed(Colour colour) {
    if (!appearance.is_light) return colour;
    const auto [least, most] = std::minmax({colour.red, colour.green, colour.blue});
    const double shift = 1 - most - least;
    return {colour.red + shift, colour.green + shift, colour.blue + shift, colour.alpha};
}

}  // namespace periapsis
