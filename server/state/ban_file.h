// The bans, in the state folder.
#pragma once

#include <filesystem>

#include "server/directory/bans.h"

namespace periapsis {

// Throws if the file is damaged or from a later release, since starting without it would lift every ban.
Bans load_bans(const std::filesystem::path& state_dir);
void save_bans(const std::filesystem::path& state_dir, const Bans& bans);

}  // namespace periapsis
