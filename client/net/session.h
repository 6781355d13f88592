// A client's side of the protocol: enters a room, keeps its state, decodes snapshots and sends inputs.
// ServerLink keeps it connected.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/net/input_sender.h"
#include "client/net/playback.h"
#include "client/net/server_link.h"
#include "common/link/udp_socket.h"
#include "proto/lobby.pb.h"

namespace periapsis {

class MatchWatcher;

struct SessionConfig {
    // As the player typed it, for messages.
    Address address;
    FindServer find_server = find_by_name(address);
    // The identity that the server must have; empty to take the first that answers.
    std::string identity_key;
    DatagramSocketFactory make_socket = [] { return std::make_unique<UdpSocket>(); };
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
    // The server's identity key. If the ending is "identity_changed", this is the new one.
    std::string identity_key;
    bool is_reconnecting = false;
    // The server has announced a restart, and will keep the room.
    bool server_is_restarting = false;
    std::optional<Ending> ending;
};

// Follows the matches that a session sees. It is called within Session::update(), so it must not wait.
class MatchWatcher {
public:
    virtual ~MatchWatcher() = default;
    virtual void on_view(const SessionState& state, const Playback::Newest& newest) = 0;
    // May also be called when no match was running. A reconnect does not end a match.
    virtual void on_match_over() = 0;
};

class Session {
public:
    Session(SessionConfig config, TimePoint now);

    // Call it whenever a datagram may have come, and at next_send_at().
    void update(TimePoint now);
    TimePoint next_send_at() const { return next_send_at_; }

    // Asks to enter a room, as soon as there is a connection, filling in an empty token. A refusal comes as a
    // notice, after which this may be called again.
    void enter(pb::Enter request);
    const std::string& token() const { return token_; }
    // The request is dropped if there is no connection. The room's state shows what took effect.
    void request(const pb::Request& request);
    // Says goodbye. The session ends when the server confirms, or after a short wait.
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
    TimePoint last_heard() const { return link_.last_heard(); }

private:
    void on_connected(TimePoint now);
    void on_notice(pb::Notice& notice, TimePoint now);
    void on_farewell(const pb::Refusal& farewell, TimePoint now);
    void on_snapshot(std::string_view message, TimePoint now);
    void send_input(TimePoint now);
    void end(const Ending& ending, TimePoint now);

    ServerLink link_;
    MatchWatcher* watcher_;
    SessionState state_;
    std::string token_;
    std::optional<TimePoint> leave_by_;
    std::vector<pb::Notice> notices_;
    int resumes_ = 0;

    InputSender inputs_;
    InputTiming timing_;
    TimePoint next_send_at_;
    std::optional<Playback> playback_;
    // Whether `playback_` came from this connection. A restarted server numbers its ticks afresh.
    bool is_playback_current_ = false;
    std::uint64_t snapshots_decoded_ = 0;
    int undecoded_in_a_row_ = 0;
};

}  // namespace periapsis
