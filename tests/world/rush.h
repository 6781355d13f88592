// More costly rooms than a server has time for, whose owners keep asking to start.
#pragma once

#include "tests/world/world.h"

namespace periapsis {

class Rush {
public:
    // What a tick of a gold toy match takes, if it costs what the server expects.
    static constexpr Duration gold_tick = 250us;

    Rush(World& world, int rooms);

    // Asks again for each match that has not started, every second.
    void press_for(Duration length);
    int playing() const;
    // Over the next seconds, for the slowest match in play.
    double ticks_per_s(Duration length);

    std::vector<Client*> owners;

private:
    World& world_;
};

}  // namespace periapsis
