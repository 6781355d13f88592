// Datagrams that no real client would send, for the tests and the benchmark of floods.
#pragma once

#include <enet/enet.h>

#include <string>

#include "common/base/random.h"
#include "common/link/limits.h"

namespace periapsis {

inline std::string junk(Random& random) {
    std::string bytes(random.below(max_datagram_bytes), '\0');
    for (std::size_t at = 0; at < std::min<std::size_t>(bytes.size(), 64); ++at)
        bytes[at] = static_cast<char>(random.bits());
    return bytes;
}

// ENet takes each `attempt` for another connection.
inline std::string connect_datagram(std::uint32_t cookie, std::uint32_t attempt) {
    const ENetProtocolHeader header{
        ENET_HOST_TO_NET_16(enet_uint16{ENET_PROTOCOL_MAXIMUM_PEER_ID} | ENET_PROTOCOL_HEADER_FLAG_SENT_TIME),
        0};
    const ENetProtocolConnect connect{.header = {static_cast<enet_uint8>(ENET_PROTOCOL_COMMAND_CONNECT) |
                                                     ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE,
                                                 0xFF, ENET_HOST_TO_NET_16(1)},
                                      .mtu = ENET_HOST_TO_NET_32(max_datagram_bytes),
                                      .channelCount = ENET_HOST_TO_NET_32(channel_count),
                                      .connectID = attempt,
                                      .data = ENET_HOST_TO_NET_32(cookie)};
    return std::string(reinterpret_cast<const char*>(&header), sizeof header)
        .append(reinterpret_cast<const char*>(&connect), sizeof connect);
}

}  // namespace periapsis
