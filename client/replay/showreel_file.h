// The bot match that the build records and compiles in.
#pragma once

#include <span>

namespace periapsis {

std::span<const unsigned char> showreel_file();

}  // namespace periapsis
