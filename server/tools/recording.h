// Saves a simulated match as a replay.
#pragma once

#include <filesystem>

#include "server/tools/simulate.h"

namespace periapsis {

// `play` must run the simulation of the plan that it is given. Throws if the file cannot be written.
void record_match(const Game& game, SimPlan plan, const std::filesystem::path& path,
                  const std::function<void(const SimPlan&)>& play);

}  // namespace periapsis
