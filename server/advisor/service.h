// Puts questions to the service within the budget, and backs off when it fails. All on one thread.
#pragma once

#include "server/advisor/budget.h"
#include "server/advisor/protocol.h"
#include "server/telemetry/stats.h"

namespace periapsis {

constexpr std::size_t max_in_flight = 4;
constexpr std::array<Duration, 6> advisor_latency_bounds{100ms, 250ms, 500ms, 1s, 1500ms, advisor_timeout};

// All that the service needs of the world.
struct SystemIo {
    std::function<TimePoint()> clock;
    std::function<std::int64_t()> unix_time_s;
    std::unique_ptr<Courier> courier;
    // It may throw.
    std::function<Ledger()> load_ledger;
    // Calls back later, with the failure or an empty text.
    std::function<void(Ledger, std::function<void(const std::string&)>)> save_ledger;
};

struct Reply : Reading {
    Duration latency{};
    Nanodollars cost = 0;
    bool is_estimate = false;
};

class Service {
public:
    using CallId = std::uint64_t;

    struct Handlers {
        // The request is leaving, with this much reserved for it.
        std::function<void(CallId, Nanodollars)> on_sent;
        // Once, perhaps at once.
        std::function<void(CallId, const Reply&)> on_reply;
    };

    // The key is in `settings.key`.
    Service(AdvisorSettings settings, SystemIo system_io);

    // The caller keeps to max_in_flight, and waits out a rest. Gives nothing if it has replied already.
    std::optional<CallId> ask(const Question& question, Ip payer, Handlers handlers);
    // Harmless if it is over.
    void cancel(CallId call);
    // Call it a few times a second.
    void poll();

    std::size_t in_flight() const { return calls_.size(); }
    // Why no one should ask just now.
    std::optional<Outcome> rest() const { return now() < rests_until_ ? trouble_ : std::nullopt; }
    TimePoint rests_until() const { return rests_until_; }
    // The last failure, until an answer has come.
    std::optional<Outcome> trouble() const { return trouble_; }
    const std::string& ledger_trouble() const { return ledger_trouble_; }

    TimePoint now() const { return system_io_.clock(); }
    const AdvisorSettings& settings() const { return settings_; }
    const Budget& budget() const { return budget_; }
    std::span<const Count> counts_by_outcome() const { return counts_; }
    const Histogram<6>& latencies() const { return latencies_; }

private:
    struct Call {
        Handlers handlers;
        std::string request;
        std::size_t option_count = 0;
        Ip payer = 0;
        Nanodollars reserved = 0;
        TimePoint asked_at;
        std::optional<TimePoint> sent_at;
        std::shared_ptr<void> exchange;
    };

    Nanodollars price_of(std::int64_t tokens) const;
    void save(std::function<void(const std::string&)> then);
    void send(CallId id, const std::string& ledger_failure);
    void finish(CallId id, const Delivery& delivery);
    void back_off(const Call& call, Outcome outcome, std::optional<Duration> retry_after);

    AdvisorSettings settings_;
    SystemIo system_io_;
    Budget budget_;
    // If it could not be read, it is never written, and nothing is sent.
    std::string ledger_trouble_;
    bool is_unsaved_ = false;
    bool is_saving_ = false;
    std::map<CallId, Call> calls_;
    CallId last_id_ = 0;

    std::optional<Outcome> trouble_;
    int failures_ = 0;
    TimePoint failed_at_;
    TimePoint rests_until_;
    std::array<Count, outcomes.size()> counts_;
    Histogram<6> latencies_{advisor_latency_bounds};
};

}  // namespace periapsis
