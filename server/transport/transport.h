// A shard's connections: filters datagrams, runs the handshake, encrypts and decrypts, and returns what
// happened as events. It knows no room.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/link/host.h"
#include "common/link/keys.h"
#include "server/base/address_rate_limiters.h"
#include "server/base/limits.h"
#include "server/telemetry/stats.h"
#include "server/transport/cookies.h"
#include "server/transport/packet_filter.h"

namespace periapsis {

namespace pb {
class Notice;
}

// Slots beyond max_players: to tell newcomers that the server is full, and for those who browse or resume.
constexpr int spare_connections = 256;
// A connection that has sent nothing authentic for this long is closed.
constexpr Duration connection_timeout = 15s;
// A client that leaves this much unacknowledged is closed, and may resume.
constexpr std::size_t max_unacknowledged_bytes = std::size_t{64} * 1024;

class Transport {
public:
    // It has slots for the `returning` members of resumed rooms, even if they are more than max_players.
    Transport(const Limits& limits, Identity identity, std::string client_url, DatagramSocket& socket,
              Stats& stats, int returning = 0);

    struct Event {
        // A request came on the reliable channel, and an input on the stream. A connection that was dismissed
        // gives no `closed`.
        enum class Kind { opened, request, input, closed };

        Kind kind = Kind::opened;
        PeerIndex peer = 0;
        // Decrypted.
        std::string_view message;
    };
    // The events from either of these two are valid until the next call to one of them.
    std::span<const Event> receive(TimePoint now);
    // Checks deadlines and sends heartbeats. Call it many times a second.
    std::span<const Event> sweep();
    void flush() { host_.flush(now_); }

    void send(PeerIndex peer, Channel channel, std::string_view message);
    void send(PeerIndex peer, const pb::Notice& notice);
    void send_to_all(const pb::Notice& notice);
    // Tells the client why its request failed.
    void refuse(PeerIndex peer, const Refusal& refusal);
    // Tells the client why, and closes the connection once it has acknowledged that.
    void dismiss(PeerIndex peer, const Refusal& farewell);
    // An unprotected connection may be closed to free its slot.
    void protect(PeerIndex peer) { connections_[peer].is_protected = true; }
    // For the greeting.
    void set_headcount(int people) { headcount_ = people; }
    // Ignores all newcomers from now on.
    void stop_admitting() { is_admitting_ = false; }

    std::size_t capacity() const { return connections_.size(); }
    bool is_empty() const { return by_address_.empty() && connects_.empty(); }
    bool has_handshakes_waiting() const { return !offers_.empty(); }
    void prefetch(PeerIndex peer) const;
    Ip ip_of(PeerIndex peer) const { return host_.endpoint_of(peer).ip; }
    bool is_behind(PeerIndex peer) const {
        return host_.unacknowledged_bytes(peer) > max_unacknowledged_bytes / 4;
    }
    TimePoint last_heard(PeerIndex peer) const { return connections_[peer].last_heard; }

private:
    struct Connection {
        enum class State { free, awaiting_offer, queued, open, closing };

        State state = State::free;
        Ip ip = 0;
        bool is_protected = false;
        RateLimiter datagrams;
        TimePoint last_heard;
        TimePoint last_sent;
        // For the handshake, or for closing.
        TimePoint deadline;
        std::optional<PacketCipher> cipher;
    };

    void filter(const DatagramSocket::Arrival& arrival);
    void greet(const DatagramSocket::Arrival& hello);
    void filter_connect(const DatagramSocket::Arrival& arrival, std::uint32_t cookie);
    void filter_traffic(const DatagramSocket::Arrival& arrival);
    bool is_address_full(Ip ip) const;
    bool decrypt(PeerIndex peer, Channel channel, std::string_view sealed);
    void add_message_event(Event::Kind kind, PeerIndex peer);

    void on_connect(PeerIndex peer);
    void on_reliable(PeerIndex peer, std::string_view message);
    void on_disconnect(PeerIndex peer);
    void answer_offers();
    void keep_slots_free();
    void close(PeerIndex peer);

    const Limits& limits_;
    Identity identity_;
    std::string client_url_;
    DatagramSocket& socket_;
    Stats& stats_;
    Cookies cookies_;
    std::vector<Connection> connections_;
    Host host_;
    std::map<Ip, std::vector<PeerIndex>> by_address_;
    AddressRateLimiters connects_;
    bool has_new_peers_ = false;
    std::size_t connection_count_ = 0;
    // Key exchanges that wait for an answer, one for each connection at most.
    std::deque<std::pair<PeerIndex, std::string>> offers_;
    int headcount_ = 0;
    bool is_admitting_ = true;
    TimePoint now_;
    TimePoint next_round_trips_;

    std::vector<Event> events_;
    // The events' messages, end to end.
    std::string messages_;
    // Scratch buffers, reused to avoid allocating for each packet.
    Datagram datagram_;
    std::string plain_;
    std::string sealed_;
};

}  // namespace periapsis
