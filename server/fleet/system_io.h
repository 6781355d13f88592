// Opens the HTTP clients for the Agones sidecar and the Kubernetes API, from inside a pod.
#pragma once

#include "server/config/settings.h"
#include "server/fleet/cluster.h"

namespace periapsis {

constexpr Duration sidecar_timeout = 2s;

std::unique_ptr<WebClient> open_sidecar(boost::asio::io_context& io, const FleetSettings& settings);
// Throws a UsageError if the account's files cannot be read.
Cluster open_cluster(boost::asio::io_context& io, const FleetSettings& settings);

}  // namespace periapsis
