// A non-blocking UDP socket, on any system.
#pragma once

#include <cstdint>

#include "common/link/datagram_socket.h"

namespace periapsis {

class UdpSocket : public DatagramSocket {
public:
    UdpSocket();
    ~UdpSocket() override;
    UdpSocket(const UdpSocket&) = delete;
    UdpSocket& operator=(const UdpSocket&) = delete;

    // Returns the port that was bound, which is a free one if `endpoint` names 0.
    std::uint16_t bind(Endpoint endpoint) const;
    void await_datagram(Duration limit) const;
    int descriptor() const { return descriptor_; }

    void send(Endpoint to, std::string_view datagram, TimePoint now) override;
    std::optional<Arrival> receive(TimePoint now) override;

private:
    int descriptor_;
};

}  // namespace periapsis
