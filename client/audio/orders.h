// What the frame asks of the mixer, which runs on another thread.
#pragma once

#include <vector>

#include "client/audio/effects.h"

namespace periapsis::audio {

enum class Music { none, menu, match, won, lost };

struct Orders {
    Music music = Music::none;
    // When this changes, a match's music or a fanfare starts from the top.
    std::uint32_t take = 0;
    // A match starts with `track`, and moves on by `stride` each time that one ends.
    std::uint32_t track = 0;
    std::uint32_t stride = 1;
    bool is_paused = false;
    bool has_alarm = false;
    double music_volume = 0;
    double effects_volume = 0;
    // These play once. All else holds until the next orders.
    std::vector<Cue> cues;
};

}  // namespace periapsis::audio
