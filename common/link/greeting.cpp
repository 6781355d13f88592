#include "common/link/greeting.h"

#include "common/base/version.h"
#include "common/link/bytes.h"
#include "proto/link.pb.h"

namespace periapsis {
namespace {

// Room for the longest greeting, and for what later releases may add to it.
constexpr std::size_t padding_bytes = 300;

template <typename Message>
std::string with_version(std::string_view prefix, Message& message) {
    message.set_protocol(protocol_version);
    message.set_release(std::string(release));
    return std::string(prefix) + message.SerializeAsString();
}

template <typename Message>
bool read_after(std::string_view prefix, std::string_view datagram, Message& message) {
    return datagram.starts_with(prefix) && parse_message(datagram.substr(prefix.size()), message);
}

}  // namespace

std::string write_hello(std::uint64_t nonce) {
    pb::Hello hello;
    hello.set_nonce(nonce);
    hello.set_padding(std::string(padding_bytes, '\0'));
    return with_version(hello_prefix, hello);
}

std::optional<std::uint64_t> read_hello(std::string_view datagram) {
    pb::Hello hello;
    if (!read_after(hello_prefix, datagram, hello)) return std::nullopt;
    return hello.nonce();
}

std::string write_greeting(pb::Greeting greeting) {
    return with_version(greeting_prefix, greeting);
}

bool read_greeting(std::string_view datagram, pb::Greeting& greeting) {
    return read_after(greeting_prefix, datagram, greeting);
}

}  // namespace periapsis
