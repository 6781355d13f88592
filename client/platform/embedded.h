// Files that the build compiles into the program.
#pragma once

#include <span>

namespace periapsis {

// Inter, from its package.
std::span<const unsigned char> regular_font();
std::span<const unsigned char> bold_font();
std::span<const unsigned char> icon_png();
// The replay that plays behind the main menu.
std::span<const unsigned char> showreel_file();

}  // namespace periapsis
