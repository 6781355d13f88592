#include "common/link/host.h"

#include <enet/enet.h>
#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <span>
#include <system_error>
#include <utility>

#include "common/base/prefetch.h"

namespace periapsis {
namespace {

// ENet reads this many datagrams in one call at most.
constexpr enet_uint32 datagrams_per_call = 256;
// Bounds the time that a flood can take from the tick.
constexpr int max_calls_per_service = 16;
// Our own heartbeats show that a peer lives; ENet's pings only keep its round trip fresh.
constexpr enet_uint32 ping_interval_ms = 2000;

thread_local Host::Listener* screening = nullptr;

Endpoint to_endpoint(ENetAddress address) {
    return {ENET_NET_TO_HOST_32(address.host), address.port};
}

ENetAddress to_enet(Endpoint endpoint) {
    return {ENET_HOST_TO_NET_32(endpoint.ip), endpoint.port};
}

std::string_view as_text(const void* data, std::size_t size) {
    return {static_cast<const char*>(data), size};
}

// Its fields are in another order on Windows.
ENetBuffer buffer_of(std::string_view bytes) {
    ENetBuffer buffer{};
    buffer.data = const_cast<char*>(bytes.data());
    buffer.dataLength = bytes.size();
    return buffer;
}

int intercept(ENetHost* host, ENetEvent* /*event*/) {
    const std::string_view datagram = as_text(host->receivedData, host->receivedDataLength);
    return screening->screen(to_endpoint(host->receivedAddress), datagram) ? 0 : 1;
}

void dispatch(const ENetEvent& event, Host::Listener& listener) {
    const PeerIndex peer = event.peer->incomingPeerID;
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        // Otherwise a rising round trip makes ENet drop snapshots and inputs without a word.
        event.peer->packetThrottleDeceleration = 0;
        enet_peer_ping_interval(event.peer, ping_interval_ms);
        listener.on_connect(peer);
    } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet(event.packet,
                                                                                 &enet_packet_destroy);
        listener.on_message(peer, static_cast<Channel>(event.channelID),
                            as_text(packet->data, packet->dataLength));
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
        listener.on_disconnect(peer);
    }
}

// The very datagram that ENet would make, without the two allocations and the queue that it goes through.
void send_unsequenced(ENetHost& host, ENetPeer& peer, std::string_view message) {
    if (peer.state != ENET_PEER_STATE_CONNECTED) return;
    auto header = ENET_HOST_TO_NET_16(static_cast<enet_uint16>(
        peer.outgoingPeerID | peer.outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT));
    ENetProtocolSendUnsequenced command{
        .header = {static_cast<enet_uint8>(ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED) |
                       ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED,
                   static_cast<enet_uint8>(Channel::stream)},
        .unsequencedGroup = ENET_HOST_TO_NET_16(++peer.outgoingUnsequencedGroup),
        .dataLength = ENET_HOST_TO_NET_16(static_cast<enet_uint16>(message.size()))};
    const std::array parts{buffer_of(as_text(&header, sizeof header)),
                           buffer_of(as_text(&command, sizeof command)), buffer_of(message)};
    host.totalSentData += enet_socket_send(host.socket, &peer.address, parts.data(), parts.size());
    ++host.totalSentPackets;
}

}  // namespace

Host::Host(std::size_t peers, std::unique_ptr<DatagramSocket> wire)
    : wire_(std::move(wire)), unacknowledged_bytes_(peers), waiting_since_(peers) {
    start_enet();
    host_ = enet_host_create(nullptr, peers, channel_count, 0, 0);
    if (host_ == nullptr) throw std::system_error(errno, std::generic_category(), "cannot open a UDP socket");
    host_->mtu = max_datagram_bytes;
    host_->maximumPacketSize = max_notice_bytes;
    host_->maximumWaitingData = 4 * max_notice_bytes;
    host_->intercept = intercept;
    if (wire_) wire_->attach(socket());
}

Host::~Host() {
    host_->peerCount = unacknowledged_bytes_.size();
    enet_host_destroy(host_);
}

std::uint16_t Host::bind(Endpoint endpoint) {
    ENetAddress address = to_enet(endpoint);
    if (enet_socket_bind(host_->socket, &address) != 0) {
        const int error = errno;
        throw std::system_error(error, std::generic_category(),
                                fmt::format("cannot listen on UDP {}", to_string(endpoint)));
    }
    enet_socket_get_address(host_->socket, &address);
    return address.port;
}

int Host::socket() const {
    return static_cast<int>(host_->socket);
}

void Host::await_datagram(std::chrono::milliseconds limit) const {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    enet_socket_wait(host_->socket, &condition, static_cast<enet_uint32>(std::max(limit, 0ms).count()));
}

void Host::service(TimePoint now, Listener& listener) {
    serviced_at_ = now;
    wire_in_use = {wire_.get(), now};
    screening = &listener;
    for (int call = 0; call < max_calls_per_service; ++call) {
        // Otherwise each join and leave sends a reliable command to every peer.
        host_->recalculateBandwidthLimits = 0;
        const enet_uint32 received_before = host_->totalReceivedPackets;
        bool cut_short = false;
        ENetEvent event;
        for (int found = enet_host_service(host_, &event, 0); found > 0;
             found = enet_host_check_events(host_, &event)) {
            // ENet stops reading as soon as a peer comes or goes.
            cut_short = cut_short || event.type != ENET_EVENT_TYPE_RECEIVE;
            dispatch(event, listener);
        }
        if (!cut_short && host_->totalReceivedPackets - received_before < datagrams_per_call) break;
    }
}

void Host::flush(TimePoint now) {
    wire_in_use = {wire_.get(), now};
    enet_host_flush(host_);
    if (wire_) wire_->flush(now);
}

void Host::send_raw(Endpoint to, std::string_view datagram, TimePoint now) {
    wire_in_use = {wire_.get(), now};
    const ENetAddress address = to_enet(to);
    const ENetBuffer buffer = buffer_of(datagram);
    enet_socket_send(host_->socket, &address, &buffer, 1);
}

void Host::connect(Endpoint to, std::uint32_t cookie) {
    // A peer copies the host's MTU when it is reset, and the server takes the client's.
    for (ENetPeer& peer : std::span(host_->peers, host_->peerCount)) enet_peer_reset(&peer);
    const ENetAddress address = to_enet(to);
    enet_host_connect(host_, &address, channel_count, cookie);
}

void Host::send(PeerIndex peer, Channel channel, std::string_view message) {
    const bool reliable = channel == Channel::reliable;
    if (!reliable && wire_) {
        wire_in_use = {wire_.get(), serviced_at_};
        return send_unsequenced(*host_, host_->peers[peer], message);
    }
    ENetPacket* packet = enet_packet_create(
        message.data(), message.size(), reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet == nullptr) throw std::bad_alloc();
    if (reliable) {
        unacknowledged_bytes_[peer] += message.size();
        packet->userData = &unacknowledged_bytes_[peer];
        packet->freeCallback = [](ENetPacket* done) {
            *static_cast<std::size_t*>(done->userData) -= done->dataLength;
        };
    }
    if (enet_peer_send(&host_->peers[peer], static_cast<enet_uint8>(channel), packet) != 0) {
        enet_packet_destroy(packet);
    }
}

void Host::forget(PeerIndex peer) {
    enet_peer_reset(&host_->peers[peer]);
}

void Host::hang_up(PeerIndex peer, TimePoint now) {
    flush(now);
    enet_peer_disconnect_now(&host_->peers[peer], 0);
    flush(now);
}

void Host::expect_connect(std::size_t max_duplicates) {
    host_->peerCount = unacknowledged_bytes_.size();
    host_->duplicatePeers = max_duplicates;
    if (wire_) wire_->keep_route(serviced_at_);
}

void Host::tidy(Duration limit) {
    for (ENetPeer& peer : std::span(host_->peers, host_->peerCount)) {
        if (peer.state != ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) continue;
        // ENet leaves this at the time of its first unanswered reply.
        const bool expired =
            peer.earliestTimeout != 0 && host_->serviceTime - peer.earliestTimeout >= limit / 1ms;
        if (expired) enet_peer_reset(&peer);
    }
    // ENet walks every slot three times at each wake, and fills them from the first.
    while (host_->peerCount > 0 && host_->peers[host_->peerCount - 1].state == ENET_PEER_STATE_DISCONNECTED)
        --host_->peerCount;
}

Host::Traffic Host::take_traffic() {
    return {std::exchange(host_->totalSentData, 0), std::exchange(host_->totalSentPackets, 0),
            std::exchange(host_->totalReceivedData, 0), std::exchange(host_->totalReceivedPackets, 0)};
}

bool Host::is_stuck(PeerIndex peer) {
    constexpr Duration longest_wait = 5s;
    std::optional<TimePoint>& since = waiting_since_[peer];
    since =
        host_->peers[peer].totalWaitingData > 0 ? std::optional(since.value_or(serviced_at_)) : std::nullopt;
    return since && serviced_at_ - *since >= longest_wait;
}

bool Host::is_half_open(PeerIndex peer) const {
    return peer < host_->peerCount && host_->peers[peer].state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
}

void Host::prefetch(PeerIndex peer) const {
    prefetch_memory(host_->peers[peer].address);
    prefetch_memory(host_->peers[peer].outgoingUnsequencedGroup);
}

Endpoint Host::endpoint_of(PeerIndex peer) const {
    return to_endpoint(host_->peers[peer].address);
}

Duration Host::round_trip(PeerIndex peer) const {
    return std::chrono::milliseconds(host_->peers[peer].roundTripTime);
}

}  // namespace periapsis
