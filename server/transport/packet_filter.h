// Looks inside an ENet datagram before ENet does, and accepts only what one of our clients would send.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "common/link/host.h"
#include "server/telemetry/stats.h"

namespace periapsis {

struct Datagram {
    // Either it asks to connect, with this cookie,
    std::optional<std::uint32_t> cookie;
    // or it claims to come from this peer.
    PeerIndex peer = 0;
    std::vector<std::string_view> stream_messages;
    // Whether it holds anything else: reliable messages, acks, pings.
    bool needs_enet = false;
};

// Returns the reason to drop the datagram, if there is one. `datagram` is reused, to avoid allocating.
std::optional<Drop> inspect(std::string_view bytes, std::size_t max_message_bytes, Datagram& datagram);

}  // namespace periapsis
