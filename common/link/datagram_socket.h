// What stands under ENet in place of its own socket calls and clock.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "common/base/clock.h"
#include "common/os/address.h"

namespace periapsis {

// Carries one host's datagrams. Only a program that links enet_hooks_linux.cpp uses it; any other runs stock
// ENet.
class DatagramSocket {
public:
    virtual ~DatagramSocket() = default;

    // Called once, with the socket that ENet opened.
    virtual void attach(int socket) = 0;
    virtual void send(Endpoint to, std::string_view datagram, TimePoint now) = 0;

    struct Arrival {
        Endpoint from;
        // Valid until the next call.
        std::string_view datagram;
    };
    virtual std::optional<Arrival> receive(TimePoint now) = 0;
    // The latest arrival begins a connection, whose datagrams must go on leaving from the address that it
    // asked.
    virtual void keep_route(TimePoint /*now*/) {}

    // Ends a round of sending and receiving.
    virtual void flush(TimePoint now) = 0;
};

// ENet's hooks have no user pointer, so a Host leaves these here while it calls ENet.
struct WireInUse {
    DatagramSocket* wire = nullptr;
    TimePoint now;
};

inline thread_local constinit WireInUse wire_in_use;

}  // namespace periapsis
