// Schedules rooms' questions for the advisor service, longest-waiting room first, and keeps the statistics
// that players and the operator see.
#pragma once

#include <deque>

#include "server/advisor/service.h"
#include "server/mail/queues.h"

namespace periapsis {

constexpr std::size_t kept_answers = 12;

class Advisor {
public:
    struct Answer {
        Service::CallId id = 0;
        TimePoint at;
        std::string room;
        std::string unit;
        Reply reply;
        // The chosen option's name, if there was one.
        std::string choice;
        std::optional<Verdict> verdict;
    };

    Advisor(Service& service, std::span<ShardQueues> queues, std::function<void(const LogLine&)> log);

    // Handles the shards' messages. Call it when some arrive, and twenty times a second while it is not idle.
    void run_once();
    bool is_idle() const { return rooms_.empty() && !is_checking(); }

    // Sends a test question, ahead of the rooms and even during a backoff.
    void begin_check() { wants_check_ = !has_check_in_flight_; }
    bool is_checking() const { return wants_check_ || has_check_in_flight_; }
    const std::optional<Reply>& last_check() const { return last_check_; }

    const Service& service() const { return service_; }
    // Why the last question failed; empty if it was answered.
    const std::string& trouble() const { return trouble_; }
    // Newest first.
    const std::deque<Answer>& answers() const { return answers_; }
    std::span<const Count> counts_by_verdict() const { return verdicts_; }

private:
    // The state of a room that has asked for advice.
    struct RoomState {
        Mailbox<ToShard>* shard = nullptr;
        std::uint32_t match = 0;
        bool is_queued = false;
        bool is_consulting = true;
        TimePoint next_poll_at;
        // The room's open calls, each with the money reserved for it, which is 0 until it is sent.
        std::map<Service::CallId, Nanodollars> calls;
        // This match's totals, without the calls in flight, and the send times of the last ten seconds.
        AdviceTally tally;
        std::deque<TimePoint> sent_at;
        std::optional<Outcome> trouble;
        AdviceTally reported;
        TimePoint reports_at;
    };

    void receive(const AdviceWanted& wanted, ShardQueues& from);
    void receive(const AdviceRequest& request);
    void receive(const AdviceResult& result);
    void receive(const AdviceCancel& cancel);
    void on_reply(const AdviceRequest& request, Service::CallId id, const Reply& reply);
    void check();
    void poll_rooms();
    void report(const std::string& code, RoomState& room);
    void log_change(const Reply& reply);

    Service& service_;
    std::span<ShardQueues> queues_;
    std::function<void(const LogLine&)> log_;
    std::map<std::string, RoomState> rooms_;
    std::deque<std::string> queue_;
    // Polls that a shard has not answered yet. Each counts towards max_in_flight.
    std::size_t open_polls_ = 0;
    std::deque<Answer> answers_;
    std::array<Count, verdict_names.size()> verdicts_;
    bool wants_check_ = false;
    bool has_check_in_flight_ = false;
    std::optional<Reply> last_check_;
    std::string trouble_;
    std::string logged_;
};

// What the outcome means, and what the operator can do about it.
std::string explain(const Reply& reply);

}  // namespace periapsis
