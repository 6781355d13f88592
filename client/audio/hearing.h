// What a game is given, and gives back, when it says what one frame sounds like.
#pragma once

#include <algorithm>

#include "client/audio/effects.h"
#include "client/net/playback.h"

namespace periapsis::audio {

struct Hearing {
    const Picture& picture;
    // The view of the frame before.
    const View& before;
    // Empty for a spectator.
    std::span<const int> my_seats;

    bool is_mine(Cell seat) const { return std::ranges::find(my_seats, seat) != my_seats.end(); }
};

struct Heard {
    // The first round, wave or turn has begun, so the music plays.
    bool has_begun = false;
    bool has_alarm = false;
    std::vector<Cue> cues;
};

// For a sound that is `x` to the right of the middle of the screen. It never leaves one ear altogether.
inline double pan_at(double x, double screen_width) {
    return 0.6 * std::clamp(2 * x / std::max(screen_width, 1.0), -1.0, 1.0);
}

}  // namespace periapsis::audio
