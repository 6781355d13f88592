// A player's whole visit to a server: connects, enters a room, follows it, and reconnects by itself.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/net/dialer.h"
#include "client/net/input_sender.h"
#include "client/net/input_timing.h"
#include "client/net/playback.h"
#include "client/net/resolver.h"
#include "proto/lobby.pb.h"

namespace periapsis {

// From the moment that the player asked, so the look-up of a name is part of it.
constexpr Duration connect_limit = 8s;
constexpr Duration reconnect_limit = 5min;
// For someone who is not yet in a room: for a server that restarts to come back, and for its answer to a
// request.
constexpr Duration entry_limit = 1min;
// Silence is shown to the player from this point; a shorter one usually mends unnoticed.
constexpr Duration shown_silence = 2s;

class MatchWatcher;

struct SessionConfig {
    // As the player typed it, for messages.
    Address address;
    FindServer find_server = find_by_name(address);
    // The identity that the server must have; empty to take the first that answers.
    std::string identity_key;
    DatagramSocketFactory make_socket = [] { return nullptr; };
    // If set, it must outlive the session.
    MatchWatcher* watcher = nullptr;
};

// What a session knows, as a value that another thread can be given.
struct SessionState {
    // Rises whenever anything here changes.
    std::uint64_t revision = 0;
    std::optional<pb::Welcome> welcome;
    std::optional<pb::RoomState> room;
    TimePoint room_received_at;
    pb::AdviceTally advice;
    std::uint32_t member = 0;
    // The server's. If the ending is "identity_changed", the new one.
    std::string identity_key;
    bool is_reconnecting = false;
    // It said so, and that it will keep the room.
    bool server_is_restarting = false;
    std::optional<Ending> ending;
};

// Follows the matches that a session sees. It is called within Session::update(), so it must not wait.
class MatchWatcher {
public:
    virtual ~MatchWatcher() = default;
    virtual void on_view(const SessionState& state, const Playback::Newest& newest) = 0;
    // Also called when there was none. A reconnect does not end a match.
    virtual void on_match_over() = 0;
};

class Session {
public:
    Session(SessionConfig config, TimePoint now);

    // Call it whenever a datagram may have come, and at next_send_at().
    void update(TimePoint now);
    TimePoint next_send_at() const { return next_send_at_; }

    // Goes as soon as there is a connection. A refusal comes as a notice, after which it may be called again.
    // An empty token is filled in.
    void enter(pb::Enter request);
    const std::string& token() const { return token_; }
    // Lost if there is no connection just now: the room's state shows what took effect.
    void request(const pb::Request& request);
    // The session ends when the server has heard, or after a short wait.
    void leave(TimePoint now);

    InputSender& inputs() { return inputs_; }
    // Null outside a match.
    Playback* playback() { return playback_ ? &*playback_ : nullptr; }
    const SessionState& state() const { return state_; }
    // Refusals, news, room lists and command results, since the last call.
    std::vector<pb::Notice> take_notices() { return std::exchange(notices_, {}); }

    LinkQuality link_quality(TimePoint now) const;
    std::uint64_t snapshots_decoded() const { return snapshots_decoded_; }
    int resumes() const { return resumes_; }
    TimePoint last_heard() const { return last_heard_; }

private:
    void keep_connected(TimePoint now);
    std::vector<Endpoint> servers_to_try(TimePoint now) const;
    // Every deadline for getting in, or back in.
    std::optional<Ending> overdue(TimePoint now) const;
    // Leaves out the time for which this process was suspended.
    Duration waited_since(TimePoint then, TimePoint now) const { return now - std::max(then, awake_since_); }
    bool is_first_call() const;
    bool try_front_again(TimePoint now);
    void adopt(std::unique_ptr<Connection> connection, TimePoint now);
    void on_notice(pb::Notice& notice, TimePoint now);
    void follow(const pb::Redirect& redirect, TimePoint now);
    bool try_another_server(TimePoint now);
    void redial(Endpoint server, TimePoint now);
    Address address_of(Endpoint server) const;
    void on_farewell(const pb::Refusal& farewell, TimePoint now);
    void on_snapshot(std::string_view message, TimePoint now);
    void send_input(TimePoint now);
    void end(Ending ending, TimePoint now);

    SessionConfig config_;
    SessionState state_;
    // Of the addresses of the server's name, the one that last answered.
    Endpoint front_;
    // Where the room is, or the latest redirect led, and whether that redirect is still to be completed.
    Endpoint server_;
    bool is_redirected_ = false;
    TimePoint redirected_at_;
    std::uint32_t redirects_ = 0;
    // By a gateway, for the present request.
    std::optional<pb::Redirect> placed_at_;
    // A redirect to another port has gone unanswered, and the request has been made once more.
    bool has_tried_front_again_ = false;
    // Through the present connection.
    bool is_seated_ = false;
    TimePoint connected_at_;
    std::unique_ptr<Connection> connection_;
    std::optional<Dialer> dialer_;
    TimePoint last_heard_;
    // Since then, connections have opened but no welcome has come.
    std::optional<TimePoint> unwelcomed_since_;
    TimePoint updated_at_;
    TimePoint awake_since_;

    std::string token_;
    // Sent on each new connection. The token makes that harmless.
    std::optional<pb::Request> entry_;
    TimePoint entry_made_at_;
    std::optional<TimePoint> leave_by_;
    InputSender inputs_;
    InputTiming timing_;
    TimePoint next_send_at_;
    std::optional<Playback> playback_;
    // It is of this connection. After a restart, the old one's ticks mean something else.
    bool is_playback_current_ = false;
    std::vector<pb::Notice> notices_;
    std::uint64_t snapshots_decoded_ = 0;
    // In a row.
    int undecoded_ = 0;
    int resumes_ = 0;
};

}  // namespace periapsis
