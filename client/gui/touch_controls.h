// Touch controls: a stick on one half of the page, and tap zones or a second stick on the other.
#pragma once

#include "client/gui/ui.h"
#include "common/base/input.h"

namespace periapsis {

enum class OtherHalf { two_buttons, aim_and_fire };

// Draws the touch controls and reads them. Returns no input unless they are in use.
Input read_on_screen(const Ui& ui, OtherHalf other_half);

}  // namespace periapsis
