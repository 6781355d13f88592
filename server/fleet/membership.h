// A server's part in a fleet. Each round, it reads its record from Agones's sidecar and puts right what
// differs, so a lost or late call needs no handling of its own.
#pragma once

#include <deque>

#include "server/admin/server_view.h"
#include "server/fleet/outage.h"
#include "server/fleet/record.h"

namespace periapsis {

// A place that the gateway has allocated is given up if its player has not come within this.
constexpr Duration claim_period = 10s;

class Membership {
public:
    Membership(std::unique_ptr<WebClient> sidecar, const ServerView& server, std::string_view public_key,
               std::function<TimePoint()> clock);

    // A few times a second. Throws a UsageError if the fleet's manifest does not suit this server.
    void poll();
    // Tells Agones that the server is done, and calls `then` whether or not that worked.
    void leave(const std::function<void()>& then);

private:
    using Step = std::function<void(const WebReply&)>;

    void call(const WebRequest& request, Step then);
    void on_record(Record record);
    void join(const Record& record);
    void plan(const Record& record);
    void plan_labels(const Record& record);
    void plan_open_rooms(const Record& record);
    void plan_rooms(Counter rooms);
    void plan_players(const Record& record);
    void plan_codes(const Record& record);
    void plan_state(const Record& record);
    void carry_out_plan();

    std::unique_ptr<WebClient> sidecar_;
    ServerView server_;
    std::string identity_;
    std::function<TimePoint()> clock_;
    Outage outage_;
    // Why this server can never join the fleet, or empty.
    std::string join_error_;

    // Empty until it has joined.
    std::string id_;
    int room_capacity_ = 0;
    int last_open_ = 0;
    bool has_been_ready_ = false;
    // Recent samples of how far Agones's room counter was above the rooms that are really open.
    std::deque<std::pair<TimePoint, int>> unclaimed_;

    std::deque<WebRequest> plan_;
    WebClient::Call call_;
    WebClient::Call health_call_;
    TimePoint next_round_;
    TimePoint next_health_;
    bool is_leaving_ = false;
};

}  // namespace periapsis
