// The running server: a shard on its own thread, and the directory, HTTP and signals on this one.
#pragma once

#include "server/config/settings.h"

namespace periapsis {

// Returns after SIGTERM or SIGINT, once the players have been told.
void serve(const Settings& settings, const Catalog& catalog);

// For the game client: takes a free port on loopback and prints it, keeps no files, and returns when stdin
// closes.
void serve_practice(const Catalog& catalog);

}  // namespace periapsis
