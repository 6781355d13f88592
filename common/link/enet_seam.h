// The seam under ENet. ENet has no socket of its own here: its sends, receives and clock go to an EnetIo.
// enet_seam_posix.cpp and enet_seam_windows.cpp catch those calls.
#pragma once

#include <enet/enet.h>

#include <span>
#include <string_view>

#include "common/base/clock.h"
#include "common/os/address.h"

namespace periapsis {

class EnetIo {
public:
    virtual ~EnetIo() = default;
    // Both return the datagram's size. A size of 0 from receive() means that nothing is waiting.
    virtual int send(Endpoint to, std::span<const ENetBuffer> parts) = 0;
    virtual int receive(Endpoint& from, ENetBuffer into) = 0;
    virtual TimePoint now() const = 0;
};

// Set while this thread is inside ENet, whose calls carry no user pointer.
extern thread_local constinit EnetIo* current_enet_io;

inline Endpoint to_endpoint(ENetAddress address) {
    return {ENET_NET_TO_HOST_32(address.host), address.port};
}

inline ENetAddress to_enet(Endpoint endpoint) {
    return {ENET_HOST_TO_NET_32(endpoint.ip), endpoint.port};
}

// ENetBuffer's fields are in another order on Windows.
inline ENetBuffer to_enet(std::string_view bytes) {
    ENetBuffer buffer{};
    buffer.data = const_cast<char*>(bytes.data());
    buffer.dataLength = bytes.size();
    return buffer;
}

}  // namespace periapsis
