// Gives rooms their turns at the service, oldest request first, and keeps what players and the operator see.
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

    // Reads its mail. Call it when there is some, and twenty times a second while it is not idle.
    void run_once();
    bool is_idle() const { return clients_.empty() && !is_checking(); }

    // Asks one question of its own, ahead of the rooms, and even during a rest.
    void begin_check() { wants_check_ = !has_check_in_flight_; }
    bool is_checking() const { return wants_check_ || has_check_in_flight_; }
    const std::optional<Reply>& last_check() const { return last_check_; }

    const Service& service() const { return service_; }
    // What the last question met with, if that was no answer.
    const std::string& trouble() const { return trouble_; }
    // Newest first.
    const std::deque<Answer>& answers() const { return answers_; }
    std::span<const Count> counts_by_verdict() const { return verdicts_; }

private:
    // A room that has asked.
    struct Client {
        Mailbox<ToShard>* shard = nullptr;
        std::uint32_t match = 0;
        bool is_queued = false;
        bool is_consulting = true;
        TimePoint next_turn_at;
        // Its calls, and what is reserved for each once it has left.
        std::map<Service::CallId, Nanodollars> calls;
        // Of this match: `reported`, without the calls in flight; and when the last ten seconds' left.
        AdviceTally tally;
        std::deque<TimePoint> sent_at;
        std::optional<Outcome> trouble;
        AdviceTally reported;
        TimePoint reports_at;
    };

    void receive(const AdviceWanted& wish, ShardQueues& from);
    void receive(const AdviceRequest& asked);
    void receive(const AdviceResult& judged);
    void receive(const AdviceCancel& hushed);
    void on_reply(const AdviceRequest& asked, Service::CallId id, const Reply& reply);
    void check();
    void give_turns();
    void report(const std::string& code, Client& client);
    void log_change(const Reply& reply);

    Service& service_;
    std::span<ShardQueues> queues_;
    std::function<void(const LogLine&)> log_;
    std::map<std::string, Client> clients_;
    std::deque<std::string> queue_;
    // Given, and not yet answered by the shard. Each holds a place in flight.
    std::size_t open_turns_ = 0;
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
