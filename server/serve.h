// The running server: each shard on its own thread, and the directory, HTTP and signals on this one.
#pragma once

#include "server/config/settings.h"

namespace periapsis {

// Returns after SIGTERM, SIGINT or a drain, once the players have been told and the rooms are on disk.
void serve(const Settings& settings, const Catalog& catalog, const std::vector<std::string>& warnings);

}  // namespace periapsis
