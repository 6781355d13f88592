// One address for a fleet: answers each request that the directory admits with the address of a server. All
// its state comes from Agones, so any number of gateways can run, and be restarted at will.
#pragma once

#include <list>

#include "server/base/address_rate_limiters.h"
#include "server/directory/directory.h"
#include "server/fleet/cluster.h"
#include "server/fleet/fleet_view.h"
#include "server/fleet/outage.h"

namespace periapsis {

// No request waits longer for Agones.
constexpr Duration gateway_timeout = 10s;
constexpr std::size_t max_waiting_requests = 4096;

class Gateway {
public:
    Gateway(Cluster cluster, Directory& directory, const Limits& limits, std::string_view public_key,
            LogWriter log, std::function<TimePoint()> clock);
    Gateway(const Gateway&) = delete;
    Gateway& operator=(const Gateway&) = delete;

    // A few times a second.
    void poll();
    const FleetFigures& figures() const { return figures_; }

private:
    struct Waiting {
        PlaceRequest request;
        TimePoint since;
        // The id of a server that this client has just failed to enter, if any.
        std::string excluded_id;
        bool needs_place = false;
    };

    void take(const PlaceRequest& request);
    // Returns whether the request has been answered.
    bool try_to_answer(Waiting& waiting);
    void answer_waiting();
    // Returns nothing while the request must wait.
    std::optional<ToShard> decide(Waiting& waiting);
    std::optional<Endpoint> find_room(const Waiting& waiting, const std::string& code) const;
    std::optional<Endpoint> find_place(Waiting& waiting);
    void on_records(const WebReply& reply, TimePoint asked_at);
    void allocate();
    void on_allocation(const WebReply& reply, int places);

    Cluster cluster_;
    Directory& directory_;
    const Limits& limits_;
    LogWriter log_;
    std::function<TimePoint()> clock_;
    FleetView view_;
    FleetFigures figures_;
    std::string fault_;
    std::list<Waiting> waiting_;
    AddressRateLimiters places_;

    WebClient::Call listing_;
    Outage listing_outage_;
    // When the last completed listing was requested, whether it succeeded or failed.
    TimePoint listed_at_;
    TimePoint next_listing_;
    // Since this time, Kubernetes has only answered that it is busy.
    std::optional<TimePoint> listing_put_off_since_;
    bool has_view_ = false;

    WebClient::Call allocation_;
    Outage allocation_outage_;
    TimePoint allocation_failed_at_;
    TimePoint next_allocation_;
    // The server and the unused places of the allocation that has just come back.
    std::string granted_id_;
    int granted_places_ = 0;
};

}  // namespace periapsis
