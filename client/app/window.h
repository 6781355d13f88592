// The window, and the loop that draws the app in it.
#pragma once

#include "client/app/app.h"

namespace periapsis {

// Returns when the window is closed, or on SIGINT or SIGTERM.
void run_window(const Launch& launch);

}  // namespace periapsis
