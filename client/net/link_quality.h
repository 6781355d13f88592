// How the connection is doing, for the player to see.
#pragma once

#include "common/base/clock.h"

namespace periapsis {

struct LinkQuality {
    Duration round_trip{};
    // The rest cover the last few seconds of a match, and are zero outside one.
    // The share of snapshots that never came.
    double loss = 0;
    // How much their arrivals vary.
    Duration jitter{};
    // How far the picture is behind the newest snapshot.
    Duration buffer{};
};

}  // namespace periapsis
