// What the players of an advised match are told of the advisor, and the owner's switch for it.
#pragma once

#include "client/screens/room_view.h"

namespace periapsis {

// Does nothing in a room whose options have no bearing on the advisor.
void run_advice_panel(const Ui& ui, const RoomView& view);

}  // namespace periapsis
