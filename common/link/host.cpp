#include "common/link/host.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <deque>
#include <system_error>
#include <utility>

#include "common/base/prefetch.h"
#include "common/link/enet_seam.h"

namespace periapsis {
namespace {

// Our own heartbeats show that a peer is alive. ENet's pings only keep its round-trip time fresh.
constexpr enet_uint32 ping_interval_ms = 2000;
// Each service call walks every peer slot twice, so with nothing delivered, ENet runs only this often.
constexpr Duration timer_period = 30ms;

// Owns an ENetHost, and receives its sends, receives and clock reads through the seam.
class RedirectedHost : public EnetIo {
public:
    explicit RedirectedHost(std::size_t peers) {
        start_enet();
        host = enet_host_create(nullptr, peers, channel_count, 0, 0);
        if (host == nullptr)
            throw std::system_error(errno, std::generic_category(), "cannot open a UDP socket");
        // Without a socket, ENet cannot reach a real address even if the seam fails.
        enet_socket_destroy(std::exchange(host->socket, ENET_SOCKET_NULL));
    }
    ~RedirectedHost() override { enet_host_destroy(host); }
    RedirectedHost(const RedirectedHost&) = delete;
    RedirectedHost& operator=(const RedirectedHost&) = delete;

    TimePoint now() const override { return time; }

    // For each ENet function that may send, receive or read the clock.
    template <typename Call>
    void run(const Call& call) {
        struct Scope {
            ~Scope() { current_enet_io = nullptr; }
        } const scope;
        current_enet_io = this;
        call();
    }

    ENetHost* host = nullptr;
    TimePoint time;
};

struct SeamProbe : RedirectedHost {
    using RedirectedHost::RedirectedHost;
    int send(Endpoint /*to*/, std::span<const ENetBuffer> /*parts*/) override { return ++sends; }
    int receive(Endpoint& /*from*/, ENetBuffer /*into*/) override {
        ++receives;
        return 0;
    }

    int sends = 0;
    int receives = 0;
};

bool is_seam_in_force() {
    SeamProbe probe(1);
    probe.time += 1234ms;
    const ENetAddress address = to_enet(Endpoint{loopback_ip, 1});
    enet_host_connect(probe.host, &address, channel_count, 0);
    probe.run([&] { enet_host_service(probe.host, nullptr, 0); });
    return probe.sends > 0 && probe.receives > 0 && probe.host->serviceTime == 1234;
}

template <typename Struct>
ENetBuffer buffer_of(const Struct& value) {
    return to_enet(std::string_view(reinterpret_cast<const char*>(&value), sizeof value));
}

// Sends the datagram that ENet would, without its two allocations and its queue.
void send_unsequenced(EnetIo& io, ENetPeer& peer, std::string_view message) {
    if (peer.state != ENET_PEER_STATE_CONNECTED) return;
    const enet_uint16 header = ENET_HOST_TO_NET_16(static_cast<enet_uint16>(
        peer.outgoingPeerID | peer.outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT));
    const ENetProtocolSendUnsequenced command{
        .header = {static_cast<enet_uint8>(ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED) |
                       ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED,
                   static_cast<enet_uint8>(Channel::stream)},
        .unsequencedGroup = ENET_HOST_TO_NET_16(++peer.outgoingUnsequencedGroup),
        .dataLength = ENET_HOST_TO_NET_16(static_cast<enet_uint16>(message.size()))};
    io.send(to_endpoint(peer.address), std::array{buffer_of(header), buffer_of(command), to_enet(message)});
}

Host::Event take_event(const ENetEvent& event) {
    using Kind = Host::Event::Kind;
    const PeerIndex peer = event.peer->incomingPeerID;
    if (event.type == ENET_EVENT_TYPE_DISCONNECT) return {Kind::disconnected, peer};
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        // Otherwise a rising round-trip time makes ENet silently drop unreliable packets.
        event.peer->packetThrottleDeceleration = 0;
        enet_peer_ping_interval(event.peer, ping_interval_ms);
        return {Kind::connected, peer};
    }
    const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet(event.packet,
                                                                             &enet_packet_destroy);
    return {Kind::message,
            peer,
            static_cast<Channel>(event.channelID),
            {reinterpret_cast<const char*>(packet->data), packet->dataLength}};
}

}  // namespace

void require_enet_seam() {
    static const bool is_in_force = is_seam_in_force();
    if (!is_in_force)
        throw std::runtime_error(
            "this build cannot redirect ENet's socket calls and clock, and so cannot use the "
            "network; see \"Under ENet\" in docs/architecture.md");
}

struct Host::Enet final : RedirectedHost {
    Enet(std::size_t peers, DatagramSocket& its_socket) : RedirectedHost(peers), socket(its_socket) {}

    int send(Endpoint to, std::span<const ENetBuffer> parts) override {
        std::array<char, ENET_PROTOCOL_MAXIMUM_MTU> datagram;
        std::size_t size = 0;
        for (const ENetBuffer& part : parts) {
            if (part.dataLength > datagram.size() - size) return 0;
            std::copy_n(static_cast<const char*>(part.data), part.dataLength, datagram.data() + size);
            size += part.dataLength;
        }
        socket.send(to, {datagram.data(), size}, time);
        sent = {sent.bytes + size, sent.datagrams + 1};
        return static_cast<int>(size);
    }

    int receive(Endpoint& from, ENetBuffer into) override {
        if (inbox.empty()) return 0;
        const Delivered delivered = std::move(inbox.front());
        inbox.pop_front();
        from = delivered.from;
        host->duplicatePeers = delivered.max_duplicates;
        return static_cast<int>(delivered.datagram.copy(static_cast<char*>(into.data), into.dataLength));
    }

    struct Delivered {
        Endpoint from;
        std::string datagram;
        std::size_t max_duplicates = 0;
    };

    DatagramSocket& socket;
    std::deque<Delivered> inbox;
    Traffic sent;
};

Host::Host(std::size_t peers, DatagramSocket& socket)
    : peers_(peers), enet_(std::make_unique<Enet>(peers, socket)) {
    require_enet_seam();
    enet_->host->mtu = max_datagram_bytes;
    enet_->host->maximumPacketSize = max_notice_bytes;
    enet_->host->maximumWaitingData = 4 * max_notice_bytes;
}

Host::~Host() = default;

void Host::deliver(const DatagramSocket::Arrival& arrival, std::size_t max_duplicates) {
    enet_->inbox.push_back({arrival.from, std::string(arrival.datagram), max_duplicates});
}

std::optional<Host::Event> Host::next_event(TimePoint now) {
    enet_->time = now;
    ENetEvent event;
    enet_host_check_events(enet_->host, &event);
    while (event.type == ENET_EVENT_TYPE_NONE) {
        if (enet_->inbox.empty() && now < next_timers_) return std::nullopt;
        next_timers_ = now + timer_period;
        // Otherwise each join and leave sends a reliable command to every peer.
        enet_->host->recalculateBandwidthLimits = 0;
        enet_->run([&] { enet_host_service(enet_->host, &event, 0); });
    }
    // ENet returns as soon as a peer comes or goes, with its acknowledgements unsent.
    needs_flush_ = needs_flush_ || event.type != ENET_EVENT_TYPE_RECEIVE;
    return take_event(event);
}

void Host::flush(TimePoint now) {
    enet_->time = now;
    if (std::exchange(needs_flush_, false)) enet_->run([this] { enet_host_flush(enet_->host); });
    enet_->socket.flush(now);
}

void Host::connect(Endpoint to, std::uint32_t cookie) {
    // A peer copies the host's MTU when it is reset, and the server takes the client's.
    for (PeerIndex peer = 0; peer < peers_.size(); ++peer) forget(peer);
    const ENetAddress address = to_enet(to);
    enet_host_connect(enet_->host, &address, channel_count, cookie);
    needs_flush_ = true;
}

void Host::send(PeerIndex peer, Channel channel, std::string_view message) {
    ENetPeer& to = enet_->host->peers[peer];
    if (channel == Channel::stream) return send_unsequenced(*enet_, to, message);
    ENetPacket* packet = enet_packet_create(message.data(), message.size(), ENET_PACKET_FLAG_RELIABLE);
    if (packet == nullptr) throw std::bad_alloc();
    packet->userData = &(peers_[peer].unacknowledged_bytes += message.size());
    packet->freeCallback = [](ENetPacket* done) {
        *static_cast<std::size_t*>(done->userData) -= done->dataLength;
    };
    if (enet_peer_send(&to, static_cast<enet_uint8>(channel), packet) != 0) enet_packet_destroy(packet);
    needs_flush_ = true;
}

void Host::forget(PeerIndex peer) {
    enet_peer_reset(&enet_->host->peers[peer]);
}

void Host::hang_up(PeerIndex peer, TimePoint now) {
    flush(now);
    enet_->run([&] { enet_peer_disconnect_now(&enet_->host->peers[peer], 0); });
    flush(now);
}

Host::Traffic Host::take_sent() {
    return std::exchange(enet_->sent, {});
}

bool Host::is_stuck(PeerIndex peer) {
    constexpr Duration longest_wait = 5s;
    std::optional<TimePoint>& since = peers_[peer].stuck_since;
    since = enet_->host->peers[peer].totalWaitingData > 0 ? std::optional(since.value_or(enet_->time))
                                                          : std::nullopt;
    return since && enet_->time - *since >= longest_wait;
}

bool Host::is_half_open(PeerIndex peer) const {
    return enet_->host->peers[peer].state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
}

void Host::expire_half_open(Duration limit) {
    for (PeerIndex peer = 0; peer < peers_.size(); ++peer) {
        if (!is_half_open(peer)) continue;
        // ENet leaves this at the time of its first unanswered reply.
        const enet_uint32 since = enet_->host->peers[peer].earliestTimeout;
        if (since != 0 && enet_->host->serviceTime - since >= limit / 1ms) forget(peer);
    }
}

void Host::prefetch(PeerIndex peer) const {
    prefetch_memory(enet_->host->peers[peer].address);
    prefetch_memory(enet_->host->peers[peer].outgoingUnsequencedGroup);
}

Endpoint Host::endpoint_of(PeerIndex peer) const {
    return to_endpoint(enet_->host->peers[peer].address);
}

Duration Host::round_trip(PeerIndex peer) const {
    return std::chrono::milliseconds(enet_->host->peers[peer].roundTripTime);
}

}  // namespace periapsis
