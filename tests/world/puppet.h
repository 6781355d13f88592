// A server that has no rooms, and answers every request with the notices that it is given.
#pragma once

#include "proto/lobby.pb.h"
#include "server/transport/transport.h"
#include "tests/world/fake_network.h"

namespace periapsis {

struct Puppet : Transport::Handler {
    Puppet(FakeNetwork& network, Endpoint at, const Identity& identity, Limits its_limits = {})
        : limits(its_limits),
          transport(limits, identity, "", std::make_unique<FakeSocket>(network, at, ignored), stats, *this) {}

    void run_once(TimePoint now) {
        transport.receive(now);
        transport.flush();
    }

    void on_open(PeerIndex /*peer*/) override {}
    bool on_stream(PeerIndex /*peer*/, std::string_view /*message*/) override { return true; }
    void on_close(PeerIndex /*peer*/) override {}
    bool on_reliable(PeerIndex peer, std::string_view /*message*/) override {
        ++requests;
        for (const pb::Notice& notice : answers) transport.send(peer, notice);
        return true;
    }

    std::vector<pb::Notice> answers;
    int requests = 0;
    Limits limits;
    Stats stats;
    TimePoint ignored;
    Transport transport;
};

}  // namespace periapsis
