// Answers as Agones 1.59's sidecar and Kubernetes 1.34 were seen to, for the calls that Periapsis makes.
#pragma once

#include <boost/json/object.hpp>
#include <map>
#include <optional>
#include <set>

#include "server/http/server.h"

namespace periapsis::stand_in {

class Agones {
public:
    static constexpr const char* token = "service-account-token";

    struct Counter {
        std::int64_t count = 0;
        std::int64_t capacity = 0;
    };
    struct Status {
        std::string state = "Scheduled";
        std::map<std::string, std::string> labels;
        std::map<std::string, std::string> annotations;
        std::map<std::string, Counter> counters;
        std::set<std::string> codes;
    };
    struct GameServer {
        std::string node_ip;
        std::string pod_ip;
        std::vector<int> ports;
        Status status;
        // What the sidecar has been told, and has yet to pass on.
        std::vector<std::function<void(Status&)>> pending;
        int health_pings = 0;
    };

    GameServer& add(const std::string& name, const std::string& node_ip, std::vector<int> ports,
                    int room_capacity);
    HttpReply ask_sidecar(const std::string& name, const HttpRequest& request);
    HttpReply ask_kubernetes(const HttpRequest& request);
    // The sidecars pass their changes on.
    void sync();

    std::map<std::string, GameServer> servers;
    int allocations = 0;

private:
    HttpReply allocate(const boost::json::value& spec);
};

}  // namespace periapsis::stand_in
