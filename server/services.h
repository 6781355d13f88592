// What a dedicated server adds to a Server: the admin API, the advisor, and its part in a fleet.
#pragma once

#include "server/admin/routes.h"
#include "server/fleet/gateway.h"
#include "server/fleet/membership.h"
#include "server/server.h"

namespace periapsis {

struct ServicesConfig {
    Access access;
    // Null without an advisor.
    Service* advisor = nullptr;
    // The first is for a gateway, and the second for a server in a fleet.
    std::optional<Cluster> cluster;
    std::unique_ptr<WebClient> sidecar;
};

class Services {
public:
    Services(Server& server, ServicesConfig config, const std::function<TimePoint()>& clock);
    Services(const Services&) = delete;
    Services& operator=(const Services&) = delete;

    // A few times a second. Throws a UsageError if the fleet's manifest does not suit this server.
    void poll(TimePoint now);

    std::optional<Advisor> advisor;
    std::optional<Gateway> gateway;
    std::optional<Membership> membership;
    std::unique_ptr<Routes> routes;
};

}  // namespace periapsis
