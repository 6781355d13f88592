// The two things that a gateway asks of Kubernetes: its fleet's records, and places for new rooms.
#pragma once

#include "server/http/client.h"

namespace periapsis {

// A place is a room, and this many of a server's players.
constexpr int players_per_place = 4;

struct Cluster {
    WebClient::Call list(WebClient::Done done) const;
    // All on one server, which has this identity and not that id.
    WebClient::Call allocate(int places, const std::string& identity, const std::string& shunned_id,
                             WebClient::Done done) const;

    std::unique_ptr<WebClient> api;
    std::string space;
    std::string fleet;
    // Asked each time, since Kubernetes renews it.
    std::function<std::string()> token;
};

}  // namespace periapsis
