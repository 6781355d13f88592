#include "server/transport/batched_socket.h"

#include <fmt/format.h>

#include <arpa/inet.h>

#include <algorithm>
#include <span>
#include <utility>

namespace periapsis {

namespace {

// The kernel grants no more than net.core.rmem_max and wmem_max.
constexpr int buffer_bytes = 4 << 20;
// Linux assumes that every path carries this much without fragmenting.
constexpr std::size_t never_fragmented_bytes = 512;

cmsghdr& control_of(const msghdr& header) {
    return *static_cast<cmsghdr*>(header.msg_control);
}

in_addr& local_address_in(const msghdr& header) {
    return reinterpret_cast<in_pktinfo*>(CMSG_DATA(&control_of(header)))->ipi_spec_dst;
}

}  // namespace

std::string BatchedSocket::buffer_warning() const {
    int least = buffer_bytes;
    for (const int option : {SO_RCVBUF, SO_SNDBUF}) {
        int doubled = 0;
        socklen_t size = sizeof doubled;
        if (getsockopt(descriptor(), SOL_SOCKET, option, &doubled, &size) == 0)
            least = std::min(least, doubled / 2);
    }
    if (least == buffer_bytes) return "";
    return fmt::format(
        "the kernel caps the socket's buffers at {0} KiB. That does for a few dozen players; for more, run "
        "this on the host: sysctl -w net.core.rmem_max={1} net.core.wmem_max={1}",
        least / 1024, buffer_bytes);
}

BatchedSocket::BatchedSocket(bool binds_all_addresses) : binds_all_addresses_(binds_all_addresses) {
    for (Batch* batch : {&in_, &out_}) {
        for (std::size_t i = 0; i < batch_size; ++i) {
            batch->parts[i] = {batch->slots[i].data(), slot_bytes};
            batch->headers[i].msg_hdr = {.msg_name = &batch->addresses[i],
                                         .msg_namelen = sizeof(sockaddr_in),
                                         .msg_iov = &batch->parts[i],
                                         .msg_iovlen = 1};
            if (!binds_all_addresses) continue;
            msghdr& header = batch->headers[i].msg_hdr;
            header.msg_control = &batch->controls[i];
            header.msg_controllen = sizeof(Control);
            control_of(header) = {
                .cmsg_len = CMSG_LEN(sizeof(in_pktinfo)), .cmsg_level = IPPROTO_IP, .cmsg_type = IP_PKTINFO};
        }
    }

    setsockopt(descriptor(), SOL_SOCKET, SO_RCVBUF, &buffer_bytes, sizeof buffer_bytes);
    setsockopt(descriptor(), SOL_SOCKET, SO_SNDBUF, &buffer_bytes, sizeof buffer_bytes);

    constexpr int on = 1;
    if (binds_all_addresses_) setsockopt(descriptor(), IPPROTO_IP, IP_PKTINFO, &on, sizeof on);
}

void BatchedSocket::send(Endpoint to, std::string_view datagram, TimePoint now) {
    if (out_.count == batch_size) send_batch();
    const std::size_t i = out_.count++;
    out_.addresses[i] = {.sin_family = AF_INET, .sin_port = htons(to.port), .sin_addr = {htonl(to.ip)}};
    out_.parts[i].iov_len = datagram.copy(out_.slots[i].data(), slot_bytes);
    if (binds_all_addresses_)
        local_address_in(out_.headers[i].msg_hdr) = {htonl(routes_.source_for(to, now))};
}

// The kernel generates an IP id for each datagram that may be fragmented, which is 3% of an update's cost.
void BatchedSocket::allow_fragmenting(bool is_allowed) {
    if (std::exchange(may_fragment_, is_allowed) == is_allowed) return;
    const int mode = is_allowed ? IP_PMTUDISC_WANT : IP_PMTUDISC_PROBE;
    setsockopt(descriptor(), IPPROTO_IP, IP_MTU_DISCOVER, &mode, sizeof mode);
}

void BatchedSocket::send_batch() {
    allow_fragmenting(std::ranges::any_of(std::span(out_.parts).first(out_.count), [](const iovec& part) {
        return part.iov_len > never_fragmented_bytes;
    }));
    for (std::size_t next = 0; next < out_.count;) {
        const int sent =
            sendmmsg(descriptor(), &out_.headers[next], static_cast<unsigned>(out_.count - next), 0);
        // A datagram that the kernel refuses is lost like any other, and must not hold up the rest.
        next += sent > 0 ? sent : 1;
    }
    out_.count = 0;
}

std::optional<DatagramSocket::Arrival> BatchedSocket::receive(TimePoint /*now*/) {
    if (next_in_ == in_.count) {
        if (is_drained_) return std::nullopt;
        const int received = recvmmsg(descriptor(), in_.headers.data(), batch_size, MSG_DONTWAIT, nullptr);
        in_.count = received > 0 ? received : 0;
        next_in_ = 0;
        is_drained_ = in_.count < batch_size;
        if (in_.count == 0) return std::nullopt;
    }
    const std::size_t i = next_in_++;
    const sockaddr_in& from = in_.addresses[i];
    const Endpoint sender{ntohl(from.sin_addr.s_addr), ntohs(from.sin_port)};
    if (binds_all_addresses_)
        routes_.note_arrival(sender, ntohl(local_address_in(in_.headers[i].msg_hdr).s_addr));
    return Arrival{sender, {in_.slots[i].data(), in_.headers[i].msg_len}};
}

void BatchedSocket::flush(TimePoint now) {
    routes_.end_round(now);
    send_batch();
    is_drained_ = false;
}

}  // namespace periapsis
