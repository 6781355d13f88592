// The server's figures as Prometheus text. Every series exists from the start, and none holds a name or a
// code.
#pragma once

#include "server/admin/server_view.h"

namespace periapsis {

std::string render_metrics(const ServerView& server);

}  // namespace periapsis
