// What carries a Host's datagrams: a real socket, one with added loss and delay, or a test's fake.
#pragma once

#include <optional>
#include <string_view>

#include "common/base/clock.h"
#include "common/os/address.h"

namespace periapsis {

class DatagramSocket {
public:
    virtual ~DatagramSocket() = default;

    virtual void send(Endpoint to, std::string_view datagram, TimePoint now) = 0;

    struct Arrival {
        Endpoint from;
        // Valid until the next call.
        std::string_view datagram;
    };
    virtual std::optional<Arrival> receive(TimePoint now) = 0;
    // The latest arrival begins a connection, so later replies must leave from the local address that it came
    // to.
    virtual void keep_route(TimePoint /*now*/) {}

    // Ends a round of receiving and sending. A socket that batches sends its batch now.
    virtual void flush(TimePoint /*now*/) {}
};

}  // namespace periapsis
