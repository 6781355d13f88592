// The one exchange outside ENet: it proves the client's address and compares versions.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace periapsis {

namespace pb {
class Greeting;
}

// To ENet, the first two bytes mean a compressed datagram for no peer, which we never send.
constexpr std::string_view hello_prefix = "\xFF\xFFPERI?";
constexpr std::string_view greeting_prefix = "\xFF\xFFPERI!";

constexpr int max_client_url_bytes = 150;

std::string write_hello(std::uint64_t nonce);
// Gives the nonce, whatever the sender's version.
std::optional<std::uint64_t> read_hello(std::string_view datagram);

// Fills in our version.
std::string write_greeting(pb::Greeting greeting);
bool read_greeting(std::string_view datagram, pb::Greeting& greeting);

}  // namespace periapsis
