// Windows wakes a sleeper only 64 times a second, unless it is asked for better.
#pragma once

namespace periapsis {

#ifdef _WIN32
// For the rest of the process's life.
void ask_for_fine_timer();
#else
inline void ask_for_fine_timer() {}
#endif

}  // namespace periapsis
