// What a gateway tells its operator of the fleet.
#pragma once

#include <string>

namespace periapsis {

struct FleetFigures {
    std::string name;
    // Those that the gateway can use.
    int servers = 0;
    int rooms = 0;
    int spare_rooms = 0;
    int people = 0;
    // Otherwise the rest is as it was last seen.
    bool is_current = false;
};

}  // namespace periapsis
