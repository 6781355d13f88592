// Addresses as people type them, and as sockets use them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace periapsis {

constexpr std::uint16_t default_port = 7777;

// An IPv4 address in host byte order.
using Ip = std::uint32_t;

constexpr Ip loopback_ip = 0x7F000001;

constexpr bool is_loopback(Ip ip) {
    return ip >> 24 == loopback_ip >> 24;
}

constexpr bool is_private(Ip ip) {
    return ip >> 24 == 10 || ip >> 20 == 0xAC1 || ip >> 16 == 0xC0A8;
}

struct Endpoint {
    Ip ip = 0;
    std::uint16_t port = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): it takes the comparison's own 0 for a pointer.
    auto operator<=>(const Endpoint&) const = default;
};

struct Address {
    std::string host;
    std::uint16_t port = default_port;

    bool operator==(const Address&) const = default;
};

// Reads [SCHEME://]HOST[:PORT] as people paste it, or throws a UsageError.
Address parse_address(std::string_view text, std::uint16_t usual_port = default_port,
                      std::string_view scheme = "periapsis");

// Initialises ENet, once. On Windows, sockets and name lookups fail until this has been called.
void start_enet();

// Accepts only four decimal numbers separated by dots.
std::optional<Ip> parse_ip(std::string_view text);
// Returns the host's IPv4 addresses, or throws if it has none. Blocks during the DNS lookup.
std::vector<Endpoint> resolve(const Address& address);

// Leaves the default port out, as a player would.
std::string to_string(const Address& address);
std::string to_string(Ip ip);
std::string to_string(Endpoint endpoint);

}  // namespace periapsis
