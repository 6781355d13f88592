// The music: the menu's loop, the match tracks and the fanfares.
#pragma once

#include "client/audio/synth.h"

namespace periapsis::audio {

Score compose_menu();
// `track` is below match_track_count.
Score compose_track(std::uint32_t track);
Score compose_fanfare(bool has_won);

}  // namespace periapsis::audio
