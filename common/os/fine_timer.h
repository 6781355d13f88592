// Raises the timer's resolution on Windows, where by default a sleeping thread wakes only 64 times a second.
#pragma once

namespace periapsis {

#ifdef _WIN32
// Lasts until the process exits.
void ask_for_fine_timer();
#else
inline void ask_for_fine_timer() {}
#endif

}  // namespace periapsis
