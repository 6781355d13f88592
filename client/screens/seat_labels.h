// What a scene is told of who has each seat, in a live match or a replay.
#pragma once

#include "client/games/scene.h"
#include "common/replay/format.h"

namespace periapsis {

// One for every seat that there could be.
std::vector<SeatLabel> labels_of(const Roster& roster, const Keys& keys);

}  // namespace periapsis
