// A server that has no rooms, and answers every request with the notices that it is given.
#pragma once

#include "tests/world/world.h"

namespace periapsis {

struct Puppet : Switchboard::Handler {
    Puppet(World& its_world, Endpoint at, const Identity& identity, Limits its_limits = {})
        : world(its_world),
          limits(its_limits),
          switchboard(limits, identity, "", std::make_unique<FakeSocket>(world.network, at, ignored), stats,
                      *this) {}

    void run_once() {
        switchboard.receive(world.now);
        switchboard.flush();
    }

    void on_open(PeerIndex /*peer*/) override {}
    bool on_stream(PeerIndex /*peer*/, std::string_view /*message*/) override { return true; }
    void on_close(PeerIndex /*peer*/) override {}
    bool on_reliable(PeerIndex peer, std::string_view /*message*/) override {
        ++requests;
        for (const pb::Notice& notice : answers) switchboard.send(peer, notice);
        return true;
    }

    World& world;
    std::vector<pb::Notice> answers;
    int requests = 0;
    Limits limits;
    Stats stats;
    TimePoint ignored;
    Switchboard switchboard;
};

}  // namespace periapsis
