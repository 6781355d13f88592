// The stand-in for Agones and Kubernetes, on the world's clock.
#pragma once

#include "server/fleet/cluster.h"
#include "tests/stand_in/agones.h"

namespace periapsis {

class FakeCluster {
public:
    explicit FakeCluster(const TimePoint& now) : now_(now) {}

    std::unique_ptr<WebClient> sidecar(const std::string& name);
    Cluster kubernetes();
    // Delivers what is due.
    void run();

    stand_in::Agones agones;
    // The sidecars then keep their changes to themselves, and a call to Kubernetes fails in this way.
    WebFailure api_failure = WebFailure::none;
    bool are_sidecars_down = false;
    // Kubernetes gives this answer to the next request with this method, in place of its own.
    std::multimap<std::string, WebReply> next_replies;

private:
    class Line;
    struct Trip {
        TimePoint due;
        std::function<void()> finish;
    };

    const TimePoint& now_;
    std::map<std::uint64_t, Trip> trips_;
    std::uint64_t last_trip_ = 0;
    TimePoint next_sync_;
};

}  // namespace periapsis
