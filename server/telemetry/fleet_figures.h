// What a gateway tells its operator of the fleet.
#pragma once

#include <string>

namespace periapsis {

struct FleetFigures {
    std::string name;
    // The servers that the gateway can use.
    int servers = 0;
    int rooms = 0;
    int spare_rooms = 0;
    int people = 0;
    // If false, Kubernetes is unreachable, and the other figures are the last that were read.
    bool is_current = false;
};

}  // namespace periapsis
