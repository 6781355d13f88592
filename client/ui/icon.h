// The game's icon as a PNG, which the build compiles in.
#pragma once

#include <span>

namespace periapsis {

std::span<const unsigned char> icon_png();

}  // namespace periapsis
