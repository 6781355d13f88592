// The client's only list of games, in the menu's order. Each name is a folder here and a namespace.
#pragma once

// clang-format off
#define PERIAPSIS_FOR_EACH_GAME(GAME) \
    GAME(black_hole)                  \
    GAME(wave_defence)                \
    GAME(near_miss)
// clang-format on
