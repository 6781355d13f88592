// The server's figures as Prometheus text. Every series exists from the start, and none holds a name or a
// code.
#pragma once

#include <string>

#include "server/games/catalog.h"
#include "server/net/stats.h"
#include "server/rooms/directory.h"

namespace periapsis {

std::string render_metrics(const Catalog& catalog, const Directory& directory, const Stats& stats);

}  // namespace periapsis
