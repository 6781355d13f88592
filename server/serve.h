// The running server: each shard on its own thread, and the directory, HTTP and signals on this one.
#pragma once

#include "server/config/settings.h"
#include "server/telemetry/log_line.h"

namespace periapsis {

// Returns after SIGTERM, SIGINT or a drain, once the players have been told and the rooms are on disk.
void serve(const Settings& settings, const Catalog& catalog, const std::vector<std::string>& warnings);

// What a server tells its operator once it is listening. `game` is the first shard's address.
std::vector<LogLine> introduction(const Settings& settings, Endpoint game, const std::string& public_key);

}  // namespace periapsis
