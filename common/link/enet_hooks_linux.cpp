// Replaces three functions of the shared ENet library, so that it sends, receives and tells the time through
// the DatagramSocket in use. The dynamic linker prefers a program's own definitions, on ELF systems only.
#include <enet/enet.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "common/link/datagram_socket.h"

using periapsis::wire_in_use;

// With link-time optimisation, nothing else tells the compiler that the library calls these.
#define PERIAPSIS_HOOK extern "C" __attribute__((used, visibility("default")))

PERIAPSIS_HOOK enet_uint32 enet_time_get() {
    return static_cast<enet_uint32>(wire_in_use.now.time_since_epoch() / std::chrono::milliseconds(1));
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): ENet's header names none.
PERIAPSIS_HOOK int enet_socket_send(ENetSocket /*socket*/, const ENetAddress* address,
                                    const ENetBuffer* buffers, std::size_t count) {
    std::array<char, ENET_PROTOCOL_MAXIMUM_MTU> datagram;
    std::size_t size = 0;
    for (const ENetBuffer& buffer : std::span(buffers, count)) {
        if (buffer.dataLength > datagram.size() - size) return 0;
        std::memcpy(datagram.data() + size, buffer.data, buffer.dataLength);
        size += buffer.dataLength;
    }
    wire_in_use.wire->send({ENET_NET_TO_HOST_32(address->host), address->port}, {datagram.data(), size},
                           wire_in_use.now);
    return static_cast<int>(size);
}

PERIAPSIS_HOOK int enet_socket_receive(ENetSocket /*socket*/, ENetAddress* address, ENetBuffer* buffers,
                                       std::size_t /*count*/) {
    const auto arrival = wire_in_use.wire->receive(wire_in_use.now);
    if (!arrival) return 0;
    // To ENet a size of 0 means that nothing waits, so an empty datagram goes on as one byte of junk.
    const std::string_view datagram = arrival->datagram.empty() ? "?" : arrival->datagram;
    const std::size_t size = std::min(datagram.size(), buffers->dataLength);
    std::memcpy(buffers->data, datagram.data(), size);
    *address = {ENET_HOST_TO_NET_32(arrival->from.ip), arrival->from.port};
    return static_cast<int>(size);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
