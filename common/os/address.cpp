#include "common/os/address.h"

#include <enet/enet.h>
#include <fmt/format.h>
#include <idn2.h>

#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <netdb.h>
#endif

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <memory>

#include "common/base/errors.h"
#include "common/base/number.h"
#include "common/base/text.h"

namespace periapsis {

namespace {

constexpr std::size_t max_host_bytes = 253;
constexpr std::size_t max_addresses = 16;

// Takes off the scheme, and the quotes, brackets and punctuation that come along from a sentence.
std::string unwrapped(std::string_view text, std::string_view scheme) {
    std::string typed = lower_trimmed(text);
    for (const char* quote : {"“", "”", "‘", "’", "«", "»"}) boost::erase_all(typed, quote);
    // The full stop of Chinese and Japanese keyboards.
    boost::replace_all(typed, "。", ".");
    boost::trim_if(typed, boost::is_any_of(" \"'`<>(),;"));
    if (typed.starts_with(fmt::format("{}://", scheme))) typed.erase(0, scheme.size() + 3);
    boost::trim_right_if(typed, boost::is_any_of("/."));
    return typed;
}

// The host in ASCII (Punycode), or nothing if it is not a valid host.
std::optional<std::string> ascii_host(std::string host) {
    if (std::ranges::any_of(host, [](unsigned char byte) { return byte > 0x7F; })) {
        char* encoded = nullptr;
        if (idn2_to_ascii_8z(host.c_str(), &encoded, IDN2_NONTRANSITIONAL) != IDN2_OK) return std::nullopt;
        host = std::unique_ptr<char, decltype(&idn2_free)>(encoded, &idn2_free).get();
    }
    if (host.size() > max_host_bytes ||
        host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_") != std::string::npos)
        return std::nullopt;
    if (host.ends_with('.')) host.pop_back();
    // A host that ends in a number must be a strict dotted IPv4 address. The system's resolver would read 010
    // as octal, and accept 127.1 or a bare port number.
    const std::string last = host.substr(host.rfind('.') + 1);
    if (last.find_first_not_of("0123456789") != std::string::npos && !last.starts_with("0x")) return host;
    const std::optional<Ip> ip = parse_ip(host);
    return ip ? std::optional(to_string(*ip)) : std::nullopt;
}

}  // namespace

Address parse_address(std::string_view text, std::uint16_t usual_port, std::string_view scheme) {
    const std::string typed = unwrapped(text, scheme);
    const std::string shown = clean_text(text, 60);
    const bool has_path = typed.find('/') != std::string::npos;
    if (!has_path && (typed.starts_with('[') || std::ranges::count(typed, ':') > 1))
        throw UsageError(fmt::format("\"{}\" is an IPv6 address, and Periapsis speaks IPv4 only", shown));

    const std::size_t colon = std::min(typed.find(':'), typed.size());
    const std::optional<std::string> host = ascii_host(boost::trim_copy(typed.substr(0, colon)));
    if (!host || has_path)
        throw UsageError(fmt::format("\"{}\" is not an address: write HOST or HOST:PORT{}", shown,
                                     has_path ? ", with no scheme or path" : ""));
    if (colon == typed.size()) return {*host, usual_port};
    const auto port = to_number<std::uint16_t>(boost::trim_copy(typed.substr(colon + 1)));
    if (!port || *port == 0)
        throw UsageError(fmt::format("the port in \"{}\" must be a number from 1 to 65535", shown));
    return {*host, *port};
}

void start_enet() {
    static const bool has_started = enet_initialize() == 0;
    if (!has_started) throw std::runtime_error("cannot start the network");
}

std::optional<Ip> parse_ip(std::string_view text) {
    std::vector<std::string> parts;
    boost::split(parts, clean_pasted(text), boost::is_any_of("."));
    Ip ip = 0;
    for (const std::string& part : parts) {
        const auto byte = to_number<std::uint8_t>(part);
        if (!byte) return std::nullopt;
        ip = ip << 8 | *byte;
    }
    return parts.size() == sizeof ip ? std::optional(ip) : std::nullopt;
}

std::vector<Endpoint> resolve(const Address& address) {
    start_enet();
    const addrinfo hints{.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    addrinfo* first = nullptr;
    if (getaddrinfo(address.host.c_str(), nullptr, &hints, &first) != 0) {
        throw std::runtime_error(
            fmt::format("cannot find an IPv4 address for \"{}\"; check the spelling", address.host));
    }
    const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(first, &freeaddrinfo);
    std::vector<Endpoint> endpoints;
    for (const addrinfo* one = first; one != nullptr && endpoints.size() < max_addresses;
         one = one->ai_next) {
        const Endpoint endpoint{ntohl(reinterpret_cast<const sockaddr_in*>(one->ai_addr)->sin_addr.s_addr),
                                address.port};
        if (std::ranges::count(endpoints, endpoint) == 0) endpoints.push_back(endpoint);
    }
    return endpoints;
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
