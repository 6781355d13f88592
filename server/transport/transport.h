// A shard's connections, from the first hello to the last word. Above it there are only checked messages.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/link/host.h"
#include "common/link/keys.h"
#include "server/base/address_rate_limiters.h"
#include "server/base/limits.h"
#include "server/telemetry/stats.h"
#include "server/transport/cookies.h"
#include "server/transport/datagram.h"

namespace periapsis {

namespace pb {
class Notice;
}

// Slots beyond max_players: to tell newcomers that the server is full, and for those who browse or resume.
constexpr int spare_connections = 256;
// A connection that has sent nothing genuine for this long is closed.
constexpr Duration connection_timeout = 15s;
// A client that leaves this much unacknowledged is closed, and may resume.
constexpr std::size_t max_unacknowledged_bytes = std::size_t{64} * 1024;

class Transport : Host::Listener {
public:
    class Handler {
    public:
        virtual ~Handler() = default;
        virtual void on_open(PeerIndex peer) = 0;
        // Both say whether the message made sense. on_stream runs inside ENet, and must not send or close.
        virtual bool on_reliable(PeerIndex peer, std::string_view message) = 0;
        virtual bool on_stream(PeerIndex peer, std::string_view message) = 0;
        // Not called for a connection that the handler itself dismissed.
        virtual void on_close(PeerIndex peer) = 0;
        // One that is not may be closed to make way for others.
        virtual bool is_in_room(PeerIndex /*peer*/) const { return false; }
    };

    // It has slots for the `returning` members of resumed rooms, even if they are more than max_players.
    Transport(const Limits& limits, Identity identity, std::string client_url,
              std::unique_ptr<DatagramSocket> wire, Stats& stats, Handler& handler, int returning = 0);

    Host& host() { return host_; }
    std::size_t capacity() const { return links_.size(); }
    bool is_empty() const { return by_address_.empty() && connects_.empty(); }
    bool has_handshakes_waiting() const { return !offers_.empty(); }
    void set_headcount(int people) { headcount_ = people; }
    // Ignores all newcomers from now on.
    void stop_admitting() { is_admitting_ = false; }

    void receive(TimePoint now);
    // Deadlines and heartbeats. Call it many times a second.
    void sweep();
    void flush() { host_.flush(now_); }

    void send(PeerIndex peer, Channel channel, std::string_view message);
    void send(PeerIndex peer, const pb::Notice& notice);
    void send_to_all(const pb::Notice& notice);
    // Tells the client why, and closes the connection once it has heard.
    void dismiss(PeerIndex peer, const Refusal& farewell);

    void prefetch(PeerIndex peer) const;
    Ip ip_of(PeerIndex peer) const { return links_[peer].endpoint.ip; }
    bool is_behind(PeerIndex peer) const {
        return host_.unacknowledged_bytes(peer) > max_unacknowledged_bytes / 4;
    }
    TimePoint last_heard(PeerIndex peer) const { return links_[peer].last_heard; }

private:
    struct Link {
        enum class State { free, awaiting_offer, queued, open, closing };

        State state = State::free;
        Endpoint endpoint;
        RateLimiter datagrams;
        TimePoint last_heard;
        TimePoint last_sent;
        // For the handshake, or for closing.
        TimePoint deadline;
        std::optional<PacketCipher> cipher;
    };

    bool screen(Endpoint from, std::string_view bytes) override;
    void on_connect(PeerIndex peer) override;
    void on_message(PeerIndex peer, Channel channel, std::string_view message) override;
    void on_disconnect(PeerIndex peer) override;

    bool drop(Drop reason);
    void greet(Endpoint from, std::string_view hello);
    bool screen_connect(Endpoint from, std::uint32_t cookie);
    bool screen_traffic(Endpoint from);
    bool is_address_full(Ip ip) const;
    bool unseal(PeerIndex peer, Channel channel, std::string_view sealed);
    void answer_offers();
    void keep_slots_free();
    void close(PeerIndex peer);

    const Limits& limits_;
    Identity identity_;
    std::string client_url_;
    Stats& stats_;
    Handler& handler_;
    Cookies cookies_;
    std::vector<Link> links_;
    Host host_;
    std::map<Ip, std::vector<PeerIndex>> by_address_;
    AddressRateLimiters connects_;
    bool has_new_peers_ = false;
    std::size_t connections_ = 0;
    // One for each connection at most.
    std::deque<std::pair<PeerIndex, std::string>> offers_;
    int headcount_ = 0;
    bool is_admitting_ = true;
    TimePoint now_;
    TimePoint next_round_trips_;

    // Kept only for their memory.
    Datagram datagram_;
    std::string plain_;
    std::string sealed_;
};

}  // namespace periapsis
