#include "common/link/udp_socket.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "common/link/enet_seam.h"

namespace periapsis {

UdpSocket::UdpSocket() {
    constexpr int buffer_bytes = 256 * 1024;
    start_enet();
    descriptor_ = static_cast<int>(enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM));
    if (descriptor_ < 0) throw std::system_error(errno, std::generic_category(), "cannot open a UDP socket");
    enet_socket_set_option(descriptor_, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(descriptor_, ENET_SOCKOPT_RCVBUF, buffer_bytes);
    enet_socket_set_option(descriptor_, ENET_SOCKOPT_SNDBUF, buffer_bytes);
}

UdpSocket::~UdpSocket() {
    enet_socket_destroy(descriptor_);
}

std::uint16_t UdpSocket::bind(Endpoint endpoint) const {
    ENetAddress address = to_enet(endpoint);
    if (enet_socket_bind(descriptor_, &address) != 0) {
        const int error = errno;
        throw std::system_error(error, std::generic_category(),
                                fmt::format("cannot listen on UDP {}", to_string(endpoint)));
    }
    enet_socket_get_address(descriptor_, &address);
    return address.port;
}

void UdpSocket::await_datagram(Duration limit) const {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    // Rounded up, or the caller would spin through the last part of a millisecond.
    const auto limit_ms = std::chrono::ceil<std::chrono::milliseconds>(std::max(limit, Duration::zero()));
    enet_socket_wait(descriptor_, &condition, static_cast<enet_uint32>(limit_ms.count()));
}

void UdpSocket::send(Endpoint to, std::string_view datagram, TimePoint /*now*/) {
    const ENetAddress address = to_enet(to);
    const ENetBuffer buffer = to_enet(datagram);
    enet_socket_send(descriptor_, &address, &buffer, 1);
}

std::optional<DatagramSocket::Arrival> UdpSocket::receive(TimePoint /*now*/) {
    thread_local std::array<char, ENET_PROTOCOL_MAXIMUM_MTU> bytes;
    ENetBuffer buffer = to_enet(std::string_view(bytes.data(), bytes.size()));
    ENetAddress address{};
    const int size = enet_socket_receive(descriptor_, &address, &buffer, 1);
    if (size <= 0) return std::nullopt;
    return Arrival{to_endpoint(address), {bytes.data(), static_cast<std::size_t>(size)}};
}

}  // namespace periapsis
