// Who hears what in wave defence.
#pragma once

#include "client/audio/hearing.h"

namespace periapsis::wave_defence {

audio::Heard hear(const audio::Hearing& hearing);

}  // namespace periapsis::wave_defence
