// Remembers which local address each client sent to, since a client ignores a reply from any other.
#pragma once

#include <map>
#include <optional>

#include "common/base/clock.h"
#include "common/os/address.h"

namespace periapsis {

class ReplyRoutes {
public:
    // The sender may be forged, so this is remembered only until the next arrival or the end of the round.
    void note_arrival(Endpoint from, Ip asked) { latest_ = {from, asked}; }

    // The latest sender has proven its address.
    void keep_latest(TimePoint now) {
        if (!latest_) return;
        if (usual_ == 0) usual_ = latest_->second;
        others_.erase(latest_->first);
        if (latest_->second != usual_) others_[latest_->first] = {latest_->second, now};
    }

    // 0 leaves the choice to the system.
    Ip source_for(Endpoint client, TimePoint now) {
        if (latest_ && latest_->first == client) return latest_->second;
        const auto found = others_.find(client);
        if (found == others_.end()) return usual_;
        found->second.used_at = now;
        return found->second.source;
    }

    void end_round(TimePoint now) {
        latest_.reset();
        if (now < next_pruning_) return;
        next_pruning_ = now + unused_limit;
        std::erase_if(others_,
                      [now](const auto& entry) { return now - entry.second.used_at > unused_limit; });
    }

private:
    // Every connection is sent heartbeats, so one that has had nothing for this long is over.
    static constexpr Duration unused_limit = 30s;

    struct Route {
        Ip source = 0;
        TimePoint used_at;
    };

    std::optional<std::pair<Endpoint, Ip>> latest_;
    // The first connection's local address. On most hosts it is everyone's, and sending then needs no lookup.
    Ip usual_ = 0;
    std::map<Endpoint, Route> others_;
    TimePoint next_pruning_;
};

}  // namespace periapsis
