// Which Stomper leads the attack on each drone, and what the others do meanwhile.
#pragma once

#include "server/games/wave_defence/mind.h"
#include "server/games/wave_defence/route_search.h"

namespace periapsis::wave_defence {

struct Lease {
    Cell lead = nobody;
    Tick until = 0;
    // The lead renews the lease by coming nearer than this.
    double gap = 0;

    bool operator==(const Lease&) const = default;
};

// One for each drone.
using Leases = std::array<Lease, seat_count>;

struct Flyer {
    Mind* mind = nullptr;
    Vec2 position{};
    // It has rested since its last drop, and is not blocking a corridor.
    bool is_ready = false;
    // The drone that it is folding over or dropping on.
    Cell dropping_on = nobody;
};

bool is_lead(const Leases& leases, Cell robot);
// Gives each Stomper its role. `flyers` is sorted by id.
void assign_roles(Leases& leases, std::span<const Flyer> flyers, const Dials& dials, Tick now);

}  // namespace periapsis::wave_defence
