#include "server/advisor/service.h"

#include <cmath>
#include <utility>

namespace periapsis {
namespace {

// The backoff after the first, the second, and any further failure in a row.
constexpr std::array<Duration, 3> backoff_steps{500ms, 1s, 60s};
// Asking again will not help until the operator has done something.
constexpr Duration backoff_after_refusal = 10min;

}  // namespace

Service::Service(AdvisorSettings settings, SystemIo system_io)
    : settings_(std::move(settings)),
      system_io_(std::move(system_io)),
      budget_(settings_.hourly_usd, settings_.daily_usd) {
    try {
        budget_.restore(system_io_.load_ledger(), now(), system_io_.unix_time_s());
    } catch (const std::runtime_error& error) {
        ledger_trouble_ = error.what();
    }
}

Nanodollars Service::price_of(std::int64_t tokens) const {
    return std::llround(std::ceil(static_cast<double>(tokens) * settings_.usd_per_million_tokens * 1000));
}

std::optional<Service::CallId> Service::ask(const Question& question, Ip payer, Handlers handlers) {
    const CallId id = ++last_id_;
    Call& call = calls_[id] = {std::move(handlers),
                               write_request(question, settings_.model),
                               question.options.size(),
                               payer,
                               0,
                               now()};
    const Nanodollars estimate = price_of(estimate_tokens(call.request));
    const std::optional<Outcome> refusal = !ledger_trouble_.empty() ? Outcome::ledger
                                           : call.request.size() > max_advisor_bytes
                                               ? Outcome::too_large
                                               : budget_.refusal(payer, estimate, now());
    if (refusal) {
        finish(id, {.outcome = *refusal, .cause = ledger_trouble_});
        return std::nullopt;
    }
    budget_.charge(payer, call.reserved = estimate, call.asked_at);
    save([this, id](const std::string& failure) { send(id, failure); });
    return id;
}

void Service::save(std::function<void(const std::string&)> then) {
    is_unsaved_ = false;
    system_io_.save_ledger(budget_.ledger(now(), system_io_.unix_time_s()), std::move(then));
}

void Service::send(CallId id, const std::string& ledger_failure) {
    const auto found = calls_.find(id);
    if (found == calls_.end()) return;
    if (!ledger_failure.empty()) return finish(id, {.outcome = Outcome::ledger, .cause = ledger_failure});
    Call& call = found->second;
    call.sent_at = now();
    call.exchange =
        system_io_.client->send({"POST", "/v1/systemone", call.request, settings_.key},
                                [this, id, option_count = call.option_count](const WebReply& response) {
                                    finish(id, read_reply(response, option_count, settings_.key), response);
                                });
    call.handlers.on_sent(id, call.reserved);
}

void Service::cancel(CallId call) {
    if (const auto found = calls_.find(call); found != calls_.end())
        finish(call, {.outcome = Outcome::cancelled}, {.was_sent = found->second.sent_at.has_value()});
}

void Service::finish(CallId id, const Reading& reading, const WebReply& response) {
    Call call = std::move(calls_.extract(id).mapped());
    call.exchange.reset();
    Reply reply{reading, now() - call.sent_at.value_or(now())};
    reply.is_estimate = response.was_sent && !reply.input_tokens;
    reply.cost = reply.is_estimate ? call.reserved : price_of(reply.input_tokens.value_or(0));
    if (reply.cost != call.reserved) {
        budget_.charge(call.payer, reply.cost - call.reserved, call.asked_at);
        is_unsaved_ = true;
    }
    counts_.at(static_cast<std::size_t>(reply.outcome)).add();
    if (response.status != 0) latencies_.add(reply.latency);
    if (call.reserved > 0 || call.sent_at)
        back_off(call, reply.outcome,
                 read_retry_after(response.retry_after_ms, response.retry_after, system_io_.unix_time_s()));
    call.handlers.on_reply(id, reply);
}

void Service::back_off(const Call& call, Outcome outcome, std::optional<Duration> retry_after) {
    if (outcome == Outcome::cancelled) return;
    // Requests in flight together tend to fail together, so only one sent after the last failure counts.
    const bool is_new_evidence = call.asked_at >= failed_at_;
    if (outcome == Outcome::answered) {
        if (!is_new_evidence) return;
        trouble_.reset();
        failures_ = 0;
        backoff_until_ = now();
        return;
    }
    Duration delay = retry_after.value_or(0s);
    if (outcome == Outcome::key_refused || outcome == Outcome::request_refused) delay = backoff_after_refusal;
    if (is_new_evidence) {
        // If the service says how long to wait, trust that rather than our longest step.
        const int step =
            std::min(failures_++, static_cast<int>(backoff_steps.size()) - (retry_after ? 2 : 1));
        backoff_until_ = now() + backoff_steps.at(step);
        failed_at_ = now();
    }
    backoff_until_ = std::max(backoff_until_, now() + delay);
    trouble_ = outcome;
}

void Service::poll() {
    const auto is_stuck = [this](const auto& call) {
        return !call.second.sent_at && now() - call.second.asked_at > advisor_timeout;
    };
    while (true) {
        const auto stuck = std::ranges::find_if(calls_, is_stuck);
        if (stuck == calls_.end()) break;
        finish(stuck->first, {.outcome = Outcome::ledger, .cause = "the disk is not answering"});
    }
    // While calls are open, the save for each new reservation also stores the corrections, so save only when
    // idle.
    if (is_unsaved_ && calls_.empty() && !std::exchange(is_saving_, true))
        save([this](const std::string&) { is_saving_ = false; });
}

}  // namespace periapsis
