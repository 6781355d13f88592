// One scripted client. Every tick it draws a frame, sends an input and measures what it sees.
#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "client/games/headless.h"
#include "client/net/session.h"
#include "client/swarm/plan.h"

namespace periapsis {

class Player {
public:
    Player(const SwarmPlan& plan, const SocketFactory& open_socket, Tally& tally, std::uint64_t seed,
           TimePoint start);

    // Returns whether it drew a frame.
    bool update(TimePoint now);

    // Starts a new session, with no token.
    void reconnect();
    void cut_line(Duration length, TimePoint now);
    void change_port(TimePoint now);
    void take_handicap();
    bool is_recovering() const { return recovers_from_.has_value(); }

    Session& session() { return *session_; }
    Random& random() { return line_.random; }
    // Null until it is in a room.
    const Script* script() const { return script_.get(); }
    // The number of rounds that ended in its latest frame.
    int rounds_ended() const { return rounds_ended_; }

private:
    void draw_frame(TimePoint now);
    void measure(TimePoint now);

    const SwarmPlan& plan_;
    const SocketFactory& open_socket_;
    Tally& tally_;
    Line line_;
    TimePoint next_frame_;
    TimePoint next_command_;
    std::optional<Session> session_;
    std::string game_;
    std::unique_ptr<Script> script_;
    Picture picture_;
    int rounds_ended_ = 0;
    bool is_handicapped_ = false;
    // Inputs whose effect it has not seen yet.
    std::deque<std::pair<std::uint32_t, TimePoint>> unseen_inputs_;
    std::optional<TimePoint> recovers_from_;
};

// Takes a random --churn action about once in two seconds, and returns whether it did. Call it each tick.
bool churn(Player& player, TimePoint now);

// Whether churn itself causes this refusal, so that the player should simply rejoin.
bool is_caused_by_churn(std::string_view reason);

}  // namespace periapsis
