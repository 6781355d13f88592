// Sends questions to the advisor service within the budget, and backs off when it fails. Single-threaded.
#pragma once

#include "server/advisor/budget.h"
#include "server/advisor/protocol.h"
#include "server/config/advisor_settings.h"
#include "server/telemetry/stats.h"

namespace periapsis {

constexpr std::size_t max_in_flight = 4;
constexpr std::array<Duration, 6> advisor_latency_bounds{100ms, 250ms, 500ms, 1s, 1500ms, advisor_timeout};

// The clocks, network and disk that a Service uses, so that tests can replace them.
struct SystemIo {
    std::function<TimePoint()> clock;
    std::function<std::int64_t()> unix_time_s;
    std::unique_ptr<WebClient> client;
    // Throws if the ledger cannot be read.
    std::function<Ledger()> load_ledger;
    // Asynchronous. The callback gets an error message, or an empty string on success.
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
        // Called when the request is sent, with the money reserved for it.
        std::function<void(CallId, Nanodollars)> on_sent;
        // Called exactly once, possibly from inside ask().
        std::function<void(CallId, const Reply&)> on_reply;
    };

    // The key is in `settings.key`.
    Service(AdvisorSettings settings, SystemIo system_io);

    // The caller must respect max_in_flight and any backoff. Returns nothing if on_reply has been called
    // already.
    std::optional<CallId> ask(const Question& question, Ip payer, Handlers handlers);
    // Does nothing if the call has finished.
    void cancel(CallId call);
    // Call it a few times a second.
    void poll();

    std::size_t in_flight() const { return calls_.size(); }
    // The failure that caused the current backoff, if there is one.
    std::optional<Outcome> backoff_reason() const { return now() < backoff_until_ ? trouble_ : std::nullopt; }
    TimePoint backoff_until() const { return backoff_until_; }
    // The last failure. An answer clears it.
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
        WebClient::Call exchange;
    };

    Nanodollars price_of(std::int64_t tokens) const;
    void save(std::function<void(const std::string&)> then);
    void send(CallId id, const std::string& ledger_failure);
    void finish(CallId id, const Reading& reading, const WebReply& response = {.was_sent = false});
    void back_off(const Call& call, Outcome outcome, std::optional<Duration> retry_after);

    AdvisorSettings settings_;
    SystemIo system_io_;
    Budget budget_;
    // Why the ledger could not be read. While this is set, the ledger is not written and no request is sent.
    std::string ledger_trouble_;
    bool is_unsaved_ = false;
    bool is_saving_ = false;
    std::map<CallId, Call> calls_;
    CallId last_id_ = 0;

    std::optional<Outcome> trouble_;
    int failures_ = 0;
    TimePoint failed_at_;
    TimePoint backoff_until_;
    std::array<Count, outcomes.size()> counts_;
    Histogram<6> latencies_{advisor_latency_bounds};
};

}  // namespace periapsis
