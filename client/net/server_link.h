// Keeps a client connected to its room's server: dials, follows redirects, reconnects and times out.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/net/dialer.h"
#include "client/net/resolver.h"
#include "proto/lobby.pb.h"

namespace periapsis {

// How long each of these may take before the link gives up. A first connection includes its DNS look-up.
constexpr Duration connect_limit = 8s;
constexpr Duration reconnect_limit = 5min;
// For a client that is not yet in a room: a server's restart, or its answer to the request to enter.
constexpr Duration entry_limit = 1min;

class ServerLink {
public:
    // `identity_key` is empty to accept the first server that answers.
    ServerLink(Address address, FindServer find_server, std::string identity_key,
               DatagramSocketFactory make_socket, TimePoint now);

    // Call these in order in each update. keep_connected() returns true when a connection opens.
    void receive(TimePoint now, const Connection::Deliver& deliver);
    bool keep_connected(bool server_is_restarting, TimePoint now);
    void flush(TimePoint now);

    // Drops the message if there is no connection.
    void send(Channel channel, std::string_view message);
    // Sends the request now, and again on each new connection.
    void enter(pb::Enter request);
    // Drops the connection, so that the next update dials again.
    void hang_up(TimePoint now);
    // Gives up for good. The first reason stands.
    void close(Ending ending, TimePoint now);

    // What the server's notices mean for the link.
    void on_welcome() { unwelcomed_since_.reset(); }
    void on_seated();
    void on_room(const std::string& code);
    void on_redirect(const pb::Redirect& redirect, TimePoint now);
    // Returns true if the request is being retried on another server.
    bool on_entry_refused(std::string_view reason, TimePoint now);
    // The gateway cannot tell where the room is just now, but the room's own server may still answer.
    void on_room_unavailable(TimePoint now) { redirect_to(server_, now); }

    // Null between connections.
    const Connection* connection() const { return connection_.get(); }
    bool has_entry() const { return entry_.has_value(); }
    const std::string& identity_key() const { return identity_key_; }
    TimePoint last_heard() const { return last_heard_; }
    const std::optional<Ending>& ending() const { return ending_; }

private:
    enum class State {
        // Dialling the address that the player typed. No server has answered yet.
        connecting,
        // Every dialling state leads here when a connection opens.
        connected,
        // The server is silent or has hung up. The old connection is kept, in case it recovers.
        reconnecting,
        // Dialling the address that a redirect named.
        redirecting,
        closed,
    };

    bool dial(TimePoint now);
    std::vector<Endpoint> servers_to_try(TimePoint now) const;
    void adopt(std::unique_ptr<Connection> connection, TimePoint now);
    void redirect_to(Endpoint server, TimePoint now);
    bool retry_on_another_server(TimePoint now);
    bool retry_at_origin(TimePoint now);
    void reset_redirects();
    std::optional<Ending> missed_deadline(bool server_is_restarting, TimePoint now) const;
    // Whether the address being dialled has never answered, so that its silence means "no such server".
    bool is_first_contact() const;
    // Leaves out the time for which this process was suspended.
    Duration waited_since(TimePoint then, TimePoint now) const { return now - std::max(then, awake_since_); }
    Address address_of(Endpoint server) const;

    Address address_;
    FindServer find_server_;
    std::string identity_key_;
    DatagramSocketFactory make_socket_;

    State state_ = State::connecting;
    std::optional<Ending> ending_;
    std::optional<Dialer> dialer_;
    std::unique_ptr<Connection> connection_;
    // The server has confirmed our seat on this connection.
    bool is_seated_ = false;
    bool has_room_ = false;
    // The request to enter. Its token makes repeating it harmless.
    std::optional<pb::Request> entry_;

    // Of the endpoints that `address_` resolves to, the one that last answered.
    Endpoint origin_;
    // Where the room is, or where the latest redirect led.
    Endpoint server_;
    std::uint32_t redirects_ = 0;
    // Where a gateway placed the present request.
    std::optional<pb::Redirect> placement_;
    bool has_retried_origin_ = false;

    TimePoint updated_at_;
    TimePoint awake_since_;
    TimePoint last_heard_;
    TimePoint connected_at_;
    TimePoint redirected_at_;
    TimePoint entry_made_at_;
    // Since then, connections have opened but no welcome has come.
    std::optional<TimePoint> unwelcomed_since_;
};

}  // namespace periapsis
