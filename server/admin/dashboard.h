// The dashboard's files, which the build copies from dashboard/ into the program.
#pragma once

#include <optional>

#include "server/http/server.h"

namespace periapsis {

std::optional<HttpReply> dashboard_file(const std::string& path);

}  // namespace periapsis
