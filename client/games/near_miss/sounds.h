// Who hears what in near-miss.
#pragma once

#include "client/audio/hearing.h"

namespace periapsis::near_miss {

audio::Heard hear(const audio::Hearing& hearing);

}  // namespace periapsis::near_miss
