// Many rooms of scripted players. The time is passed in, so it runs on a fake link as well as a real one.
#pragma once

#include <memory>
#include <vector>

#include "client/swarm/swarm_room.h"

namespace periapsis {

class Swarm {
public:
    Swarm(SwarmPlan plan, SocketFactory open_socket);

    // Call it about once a millisecond.
    void update(TimePoint now);
    bool is_settled() const;
    // Every player is trying to reconnect.
    bool is_cut_off() const;

    void leave(TimePoint now);
    bool has_left() const;

    Tally& tally() { return tally_; }

private:
    SwarmPlan plan_;
    SocketFactory open_socket_;
    Tally tally_;
    std::vector<std::unique_ptr<SwarmRoom>> rooms_;
};

// In milliseconds; 0 if nothing was measured.
double input_delay_ms(const Measures& measures, double quantile);

}  // namespace periapsis
