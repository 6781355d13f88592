// ENet's connections and reliable messages, with safe limits. Its owner reads the socket, and hands over the
// datagrams that ENet should see.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/link/datagram_socket.h"
#include "common/link/limits.h"

namespace periapsis {

using PeerIndex = std::size_t;

constexpr std::size_t max_peers = 4095;

// Throws if ENet's sends, receives or clock do not pass through enet_seam.h in this build.
void require_enet_seam();

class Host {
public:
    Host(std::size_t peers, DatagramSocket& socket);
    ~Host();
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;

    // ENet ignores a connect if its address has `max_duplicates` connections already, half-open ones
    // included.
    void deliver(const DatagramSocket::Arrival& arrival, std::size_t max_duplicates = max_peers);

    struct Event {
        enum class Kind { connected, message, disconnected };

        Kind kind = Kind::message;
        PeerIndex peer = 0;
        Channel channel = Channel::reliable;
        std::string message;
    };
    // Processes what was delivered and resends what is overdue. Call it until it returns nothing.
    std::optional<Event> next_event(TimePoint now);
    void flush(TimePoint now);

    void connect(Endpoint to, std::uint32_t cookie);
    void send(PeerIndex peer, Channel channel, std::string_view message);
    // Frees the slot at once, with no event, and without telling the other end.
    void forget(PeerIndex peer);
    // Disconnects at once, without waiting for an acknowledgement.
    void hang_up(PeerIndex peer, TimePoint now);

    struct Traffic {
        std::uint64_t bytes = 0;
        std::uint64_t datagrams = 0;
    };
    // UDP payloads sent since the last call.
    Traffic take_sent();

    // Whether reliable messages have waited for seconds behind a missing one. ENet's acknowledgements are not
    // sealed, and after a forged one it never sends that message again. Ask at least every two seconds.
    bool is_stuck(PeerIndex peer);
    // The peer has sent a connect, and has not yet acknowledged our reply.
    bool is_half_open(PeerIndex peer) const;
    // Frees the slots that have been half-open for `limit`.
    void expire_half_open(Duration limit);
    void prefetch(PeerIndex peer) const;
    Endpoint endpoint_of(PeerIndex peer) const;
    Duration round_trip(PeerIndex peer) const;
    std::size_t unacknowledged_bytes(PeerIndex peer) const { return peers_[peer].unacknowledged_bytes; }

private:
    // The ENetHost, and its end of the seam.
    struct Enet;
    struct Peer {
        std::size_t unacknowledged_bytes = 0;
        std::optional<TimePoint> stuck_since;
    };

    // Declared first, since destroying ENet's packets updates these.
    std::vector<Peer> peers_;
    std::unique_ptr<Enet> enet_;
    TimePoint next_timers_;
    bool needs_flush_ = false;
};

}  // namespace periapsis
