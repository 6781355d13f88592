// An ENet host with safe limits, which is told the time and hands its events to a listener.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "common/link/datagram_socket.h"
#include "common/link/limits.h"
#include "common/os/address.h"

struct _ENetHost;

namespace periapsis {

using PeerIndex = std::size_t;

constexpr std::size_t max_peers = 4095;

class Host {
public:
    class Listener {
    public:
        virtual ~Listener() = default;
        // Sees each datagram first, and says whether ENet should. It may only call send_raw and the getters.
        virtual bool screen(Endpoint from, std::string_view datagram) = 0;
        virtual void on_connect(PeerIndex peer) = 0;
        virtual void on_message(PeerIndex peer, Channel channel, std::string_view message) = 0;
        virtual void on_disconnect(PeerIndex peer) = 0;
    };

    // `wire` is null for stock ENet.
    Host(std::size_t peers, std::unique_ptr<DatagramSocket> wire);
    ~Host();
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;

    // Gives the port that was bound, which is a free one if `endpoint` names 0.
    std::uint16_t bind(Endpoint endpoint);
    int socket() const;
    void await_datagram(std::chrono::milliseconds limit) const;

    // Reads what has arrived, up to a bound, and resends what is overdue.
    void service(TimePoint now, Listener& listener);
    void flush(TimePoint now);

    void send_raw(Endpoint to, std::string_view datagram, TimePoint now);
    void connect(Endpoint to, std::uint32_t cookie);
    void send(PeerIndex peer, Channel channel, std::string_view message);
    // Frees the slot at once, without an event or a word to the other end.
    void forget(PeerIndex peer);
    // The same, with one unreliable word.
    void hang_up(PeerIndex peer, TimePoint now);

    // Before letting a connect through the screen. ENet ignores it past that many connections from its
    // address, half-open ones included.
    void expect_connect(std::size_t max_duplicates);
    // For a server. Connections that were begun but never acknowledged time out after `limit`.
    void tidy(Duration limit);

    // UDP payloads since the last call, bar what send_raw sent.
    struct Traffic {
        std::uint32_t sent_bytes = 0;
        std::uint32_t sent_datagrams = 0;
        std::uint32_t received_bytes = 0;
        std::uint32_t received_datagrams = 0;
    };
    Traffic take_traffic();

    // Whether reliable messages have waited for seconds behind one that is missing. ENet's acknowledgements
    // are not sealed, and after a false one it never sends that message again. Ask at least every two
    // seconds.
    bool is_stuck(PeerIndex peer);
    // It has sent a connect, and not yet answered our reply.
    bool is_half_open(PeerIndex peer) const;
    void prefetch(PeerIndex peer) const;
    Endpoint endpoint_of(PeerIndex peer) const;
    Duration round_trip(PeerIndex peer) const;
    std::size_t unacknowledged_bytes(PeerIndex peer) const { return unacknowledged_bytes_[peer]; }

private:
    std::unique_ptr<DatagramSocket> wire_;
    std::vector<std::size_t> unacknowledged_bytes_;
    std::vector<std::optional<TimePoint>> waiting_since_;
    TimePoint serviced_at_;
    _ENetHost* host_ = nullptr;
};

}  // namespace periapsis
