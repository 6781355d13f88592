// A server that has no rooms, and answers every request with the notices that it is given.
#pragma once

#include "proto/lobby.pb.h"
#include "server/transport/transport.h"
#include "tests/world/fake_network.h"

namespace periapsis {

struct Puppet {
    Puppet(FakeNetwork& network, Endpoint at, const Identity& identity, Limits its_limits = {})
        : limits(its_limits), socket(network, at, ignored), transport(limits, identity, "", socket, stats) {}

    void run_once(TimePoint now) {
        for (const Transport::Event& event : transport.receive(now)) {
            if (event.kind != Transport::Event::Kind::request) continue;
            ++requests;
            for (const pb::Notice& notice : answers) transport.send(event.peer, notice);
        }
        transport.flush();
    }

    std::vector<pb::Notice> answers;
    int requests = 0;
    Limits limits;
    Stats stats;
    TimePoint ignored;
    FakeSocket socket;
    Transport transport;
};

}  // namespace periapsis
