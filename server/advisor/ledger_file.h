// Loads and saves the advisor's spending ledger in the state folder.
#pragma once

#include <filesystem>

#include "server/advisor/budget.h"

namespace periapsis {

// Returns an empty ledger if there is no file. Throws if the file is unreadable or damaged.
Ledger load_ledger(const std::filesystem::path& state_dir);
// Returns once the file is flushed to disk.
void save_ledger(const std::filesystem::path& state_dir, const Ledger& ledger);

}  // namespace periapsis
