// A stick that appears under the thumb on one half of the page, and on the other, tap zones or a second
// stick.
#pragma once

#include "client/gui/ui.h"
#include "common/base/input.h"

namespace periapsis {

enum class OtherHalf { two_buttons, aim_and_fire };

// Draws them too. Gives no input unless the player uses them.
Input read_on_screen(const Ui& ui, OtherHalf other_half);

}  // namespace periapsis
