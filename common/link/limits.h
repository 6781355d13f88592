// The sizes and periods on which client and server agree.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/clock.h"

namespace periapsis {

enum class Channel : std::uint8_t { reliable, stream };

constexpr std::size_t channel_count = 2;

// Passes through VPNs and tunnels without being split.
constexpr std::size_t max_datagram_bytes = 1200;
// Past this, ENet would cut a message into reliable fragments.
constexpr std::size_t max_unsplit_bytes = max_datagram_bytes - 28;
constexpr std::size_t max_notice_bytes = std::size_t{16} * 1024;
// Bounds the time that a flood can take from one pass of a loop.
constexpr int max_datagrams_per_read = 4096;

// The size of the game's device ids. Other clients' may be shorter.
constexpr std::size_t device_bytes = 32;
constexpr int rooms_per_page = 8;

// Each end sends something this often, so that a second of silence means trouble.
constexpr Duration heartbeat_period = 200ms;
constexpr Duration silence_limit = 1s;

}  // namespace periapsis
