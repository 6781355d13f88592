// A client that does as it is told, and nothing else.
#pragma once

#include "tests/world/world.h"

namespace periapsis {

struct Hog {
    Hog(World& its_world, Ip ip)
        : world(its_world),
          connection(server_endpoint, std::make_unique<FakeSocket>(world.network, Endpoint{ip}, ignored),
                     world.now) {}

    void run_for(Duration length, bool listens = true) {
        for (const TimePoint end = world.now + length; world.now < end; world.run_for(10ms)) {
            if (listens) connection.receive(world.now, [](Channel, std::string_view) {});
            connection.send(Channel::stream, "");
            connection.flush(world.now);
        }
    }
    bool is_served() {
        run_for(300ms);
        return world.now - connection.last_heard() < 250ms;
    }

    World& world;
    TimePoint ignored;
    Connection connection;
};

}  // namespace periapsis
