// The advisor's spending, in a state folder.
#pragma once

#include <filesystem>

#include "server/advisor/budget.h"

namespace periapsis {

// An empty one if there is no file. Throws if there is one that cannot be read whole.
Ledger load_ledger(const std::filesystem::path& state_dir);
// Returns once it would outlive a power cut.
void save_ledger(const std::filesystem::path& state_dir, const Ledger& ledger);

}  // namespace periapsis
