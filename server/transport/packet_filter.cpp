#include "server/transport/packet_filter.h"

#include <enet/enet.h>

#include <cstring>

#include "common/link/packet_cipher.h"

namespace periapsis {
namespace {

constexpr std::size_t short_header_bytes = 2;

// Our own copy, because ENet's table of sizes is not part of its public interface.
std::size_t size_of_allowed(int command) {
    switch (command) {
        case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE: return sizeof(ENetProtocolAcknowledge);
        case ENET_PROTOCOL_COMMAND_DISCONNECT: return sizeof(ENetProtocolDisconnect);
        case ENET_PROTOCOL_COMMAND_PING: return sizeof(ENetProtocolPing);
        case ENET_PROTOCOL_COMMAND_SEND_RELIABLE: return sizeof(ENetProtocolSendReliable);
        case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED: return sizeof(ENetProtocolSendUnsequenced);
        case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT: return sizeof(ENetProtocolBandwidthLimit);
        case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE: return sizeof(ENetProtocolThrottleConfigure);
        // Other commands are refused. They include fragments, whose declared size ENet would allocate at
        // once.
        default: return 0;
    }
}

std::optional<Drop> inspect_connect(std::string_view bytes, Datagram& datagram) {
    ENetProtocolConnect connect{};
    if (bytes.size() != sizeof connect) return Drop::malformed;
    std::memcpy(&connect, bytes.data(), sizeof connect);
    // ENet takes the client's MTU, and any other would have it split our snapshots or send larger datagrams.
    if ((connect.header.command & ENET_PROTOCOL_COMMAND_MASK) != ENET_PROTOCOL_COMMAND_CONNECT ||
        ENET_NET_TO_HOST_32(connect.mtu) != max_datagram_bytes ||
        ENET_NET_TO_HOST_32(connect.channelCount) != channel_count) {
        return Drop::malformed;
    }
    datagram.cookie = ENET_NET_TO_HOST_32(connect.data);
    return std::nullopt;
}

// Consumes one command and its message.
std::optional<Drop> inspect_command(std::string_view& bytes, std::size_t max_message_bytes,
                                    Datagram& datagram) {
    const int kind = bytes.front() & ENET_PROTOCOL_COMMAND_MASK;
    const std::size_t size = size_of_allowed(kind);
    if (size == 0 || size > bytes.size()) return Drop::malformed;
    ENetProtocol command;
    std::memcpy(&command, bytes.data(), size);
    bytes.remove_prefix(size);

    const bool is_stream = kind == ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED;
    datagram.needs_enet = datagram.needs_enet || !is_stream;
    if (!is_stream && kind != ENET_PROTOCOL_COMMAND_SEND_RELIABLE) return std::nullopt;

    const std::size_t length =
        ENET_NET_TO_HOST_16(is_stream ? command.sendUnsequenced.dataLength : command.sendReliable.dataLength);
    const auto channel = static_cast<Channel>(command.header.channelID);
    if (length < sealing_bytes || length > bytes.size() ||
        channel != (is_stream ? Channel::stream : Channel::reliable)) {
        return Drop::malformed;
    }
    if (length > max_message_bytes) return Drop::too_large;
    if (is_stream) datagram.stream_messages.push_back(bytes.substr(0, length));
    bytes.remove_prefix(length);
    return std::nullopt;
}

}  // namespace

std::optional<Drop> inspect(std::string_view bytes, std::size_t max_message_bytes, Datagram& datagram) {
    datagram.cookie.reset();
    datagram.stream_messages.clear();
    datagram.needs_enet = false;
    if (bytes.size() <= sizeof(ENetProtocolHeader)) return Drop::malformed;

    ENetProtocolHeader header{};
    std::memcpy(&header, bytes.data(), sizeof header);
    const unsigned flags_and_peer = ENET_NET_TO_HOST_16(header.peerID);
    if ((flags_and_peer & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) != 0) return Drop::malformed;
    bytes.remove_prefix((flags_and_peer & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0 ? sizeof header
                                                                                    : short_header_bytes);
    datagram.peer = flags_and_peer & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (datagram.peer == ENET_PROTOCOL_MAXIMUM_PEER_ID) return inspect_connect(bytes, datagram);

    for (int commands = 1; !bytes.empty(); ++commands) {
        if (commands > ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS) return Drop::malformed;
        if (const auto drop = inspect_command(bytes, max_message_bytes, datagram)) return drop;
    }
    return std::nullopt;
}

}  // namespace periapsis
