// One socket's attempt at a sealed connection: hello, ENet's connect, the key exchange, and then messages.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "common/link/host.h"
#include "common/link/keys.h"

namespace periapsis {

// Why a connection or a session is over. `reason` is a word for programs, and `text` a sentence for the
// player.
struct Ending {
    std::string reason;
    std::string text;
};

class Connection {
public:
    enum class State { greeting, connecting, exchanging, open, closed };
    using Deliver = std::function<void(Channel, std::string_view)>;

    // Sends one hello. If that is lost, the caller tries again on a new socket.
    Connection(Endpoint server, std::unique_ptr<DatagramSocket> socket, TimePoint now);

    // Stops at the moment it opens, so that the caller can check the identity before it takes any message.
    void receive(TimePoint now, const Deliver& deliver);
    void send(Channel channel, std::string_view message);
    void flush(TimePoint now) { host_.flush(now); }
    void hang_up(TimePoint now);

    Endpoint server() const { return server_; }
    State state() const { return state_; }
    // Set if the server's greeting turned us away.
    const std::optional<Ending>& rejection() const { return rejection_; }
    const std::string& identity_key() const { return identity_key_; }
    TimePoint last_heard() const { return last_heard_; }
    Duration round_trip() const { return host_.round_trip(0); }

private:
    void read_socket();
    void on_message(Channel channel, std::string_view message);
    void read_greeting_from(std::string_view datagram);

    Endpoint server_;
    std::unique_ptr<DatagramSocket> socket_;
    Host host_;
    State state_ = State::greeting;
    std::uint64_t nonce_;
    std::optional<std::uint32_t> cookie_;
    std::optional<KeyExchange> exchange_;
    std::optional<PacketCipher> cipher_;
    std::string identity_key_;
    std::optional<Ending> rejection_;
    TimePoint now_;
    TimePoint last_heard_;
    std::vector<std::pair<Channel, std::string>> inbox_;
    std::string scratch_;
};

}  // namespace periapsis
