// Inter, which the build copies from its package into the program.
#pragma once

#include <span>

namespace periapsis {

std::span<const unsigned char> regular_font();
std::span<const unsigned char> bold_font();

}  // namespace periapsis
