// The real clock, network and disk, for a Service.
#pragma once

#include <filesystem>

#include "server/advisor/service.h"

namespace periapsis {

// Null if the settings have no key. Destroy the service before `io`. With an empty `state_dir` it sends
// nothing. Throws a UsageError for a malformed key.
std::unique_ptr<Service> open_service(boost::asio::io_context& io, AdvisorSettings settings,
                                      const std::filesystem::path& state_dir);

}  // namespace periapsis
