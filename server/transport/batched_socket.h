// Sends and receives a shard's datagrams many to a system call. Linux only.
#pragma once

#include <netinet/in.h>
#include <sys/socket.h>

#include <array>

#include "common/link/limits.h"
#include "common/link/udp_socket.h"
#include "server/transport/reply_routes.h"

namespace periapsis {

class BatchedSocket final : public UdpSocket {
public:
    // For a socket that is bound to 0.0.0.0, it answers each client from the address that the client sent to.
    explicit BatchedSocket(bool binds_all_addresses);

    // Empty if the socket got the buffers that it asked for.
    std::string buffer_warning() const;

    void send(Endpoint to, std::string_view datagram, TimePoint now) override;
    std::optional<Arrival> receive(TimePoint now) override;
    void keep_route(TimePoint now) override { routes_.keep_latest(now); }
    void flush(TimePoint now) override;

private:
    static constexpr std::size_t batch_size = 128;
    // Larger than the limit, so that an oversized datagram can be recognised.
    static constexpr std::size_t slot_bytes = max_datagram_bytes + 16;

    // A control message that holds one local address.
    struct alignas(cmsghdr) Control {
        std::array<char, CMSG_SPACE(sizeof(in_pktinfo))> bytes{};
    };

    struct Batch {
        std::array<mmsghdr, batch_size> headers{};
        std::array<iovec, batch_size> parts{};
        std::array<sockaddr_in, batch_size> addresses{};
        std::array<Control, batch_size> controls{};
        std::array<std::array<char, slot_bytes>, batch_size> slots{};
        std::size_t count = 0;
    };

    void allow_fragmenting(bool is_allowed);
    void send_batch();

    bool binds_all_addresses_;
    ReplyRoutes routes_;
    bool may_fragment_ = true;
    Batch in_;
    Batch out_;
    std::size_t next_in_ = 0;
    // A short batch has emptied the socket, so there is no need to ask again before the next wake.
    bool is_drained_ = false;
};

}  // namespace periapsis
