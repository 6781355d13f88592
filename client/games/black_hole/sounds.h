// Who hears what in the arena.
#pragma once

#include "client/audio/hearing.h"

namespace periapsis::black_hole {

audio::Heard hear(const audio::Hearing& hearing);

}  // namespace periapsis::black_hole
