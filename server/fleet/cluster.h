// The two things that a gateway asks of Kubernetes: its fleet's records, and places for new rooms.
#pragma once

#include "server/http/client.h"

namespace periapsis {

// One allocated place reserves a room, and this many of a server's player slots.
constexpr int players_per_place = 4;

struct Cluster {
    WebClient::Call list(WebClient::Done done) const;
    // Allocates all the places on one server, which must have this identity and not the excluded id.
    WebClient::Call allocate(int places, const std::string& identity, const std::string& excluded_id,
                             WebClient::Done done) const;

    std::unique_ptr<WebClient> api;
    std::string kubernetes_namespace;
    std::string fleet;
    // Called for each request, since Kubernetes rotates the token.
    std::function<std::string()> token;
};

}  // namespace periapsis
