#include "common/address.h"

#include <enet/enet.h>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "common/errors.h"
#include "common/text.h"

namespace periapsis {

Address parse_address(std::string_view text, std::uint16_t usual_port) {
    constexpr std::size_t max_host_bytes = 253;
    const std::string typed = lower_trimmed(text);
    const std::string shown = clean_text(typed, 60);
    if (typed.starts_with('[') || std::ranges::count(typed, ':') > 1) {
        if (typed.find('/') == std::string::npos) {
            throw UsageError(fmt::format("\"{}\" is an IPv6 address, and Periapsis speaks IPv4 only", shown));
        }
    }

    const std::size_t colon = std::min(typed.find(':'), typed.size());
    Address address{.host = typed.substr(0, colon), .port = usual_port};
    // The system would read a bare number, which is surely meant as a port, as an IP address.
    if (address.host.find_first_not_of("0123456789") == std::string::npos ||
        address.host.size() > max_host_bytes || typed.find('/') != std::string::npos ||
        address.host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_") != std::string::npos) {
        throw UsageError(fmt::format("\"{}\" is not an address: write HOST or HOST:PORT", shown));
    }
    if (colon < typed.size()) {
        const char* end = typed.data() + typed.size();
        const auto [stop, error] = std::from_chars(typed.data() + colon + 1, end, address.port);
        if (error != std::errc() || stop != end || address.port == 0) {
            throw UsageError(fmt::format("the port in \"{}\" must be a number from 1 to 65535", shown));
        }
    }
    return address;
}

void start_enet() {
    static const bool has_started = enet_initialize() == 0;
    if (!has_started) throw std::runtime_error("cannot start the network");
}

std::optional<Ip> parse_ip(std::string_view text) {
    ENetAddress found{};
    if (enet_address_set_host_ip(&found, lower_trimmed(text).c_str()) != 0) return std::nullopt;
    return ENET_NET_TO_HOST_32(found.host);
}

Endpoint resolve(const Address& address) {
    start_enet();
    ENetAddress found{};
    if (enet_address_set_host(&found, address.host.c_str()) != 0) {
        throw std::runtime_error(
            fmt::format("cannot find an IPv4 address for \"{}\"; check the spelling", address.host));
    }
    return {ENET_NET_TO_HOST_32(found.host), address.port};
}

std::string to_string(const Address& address) {
    return address.port == default_port ? address.host : fmt::format("{}:{}", address.host, address.port);
}

std::string to_string(Ip ip) {
    return fmt::format("{}.{}.{}.{}", ip >> 24, ip >> 16 & 0xFF, ip >> 8 & 0xFF, ip & 0xFF);
}

std::string to_string(Endpoint endpoint) {
    return fmt::format("{}:{}", to_string(endpoint.ip), endpoint.port);
}

}  // namespace periapsis
