#include "server/advisor/advisor.h"

#include <fmt/format.h>

namespace periapsis {
namespace {

constexpr Duration rate_window = 10s;
constexpr Duration report_interval = 500ms;
// How long a room waits after the budget has refused its question.
constexpr Duration delay_without_budget = 5s;

bool was_refused_locally(Outcome outcome) {
    return outcome >= Outcome::hourly_cap;
}

const char* remedy_for(Outcome outcome) {
    switch (outcome) {
        case Outcome::unreachable:
        case Outcome::redirected: return "; check advisor_url, and that this machine may connect to it";
        case Outcome::certificate: return "; check advisor_url, this machine's date and its CA certificates";
        case Outcome::key_refused: return "; check the key, and the account's balance";
        case Outcome::request_refused: return "; check advisor_model and advisor_url";
        case Outcome::hourly_cap: return "; advisor_hourly_usd sets it";
        case Outcome::daily_cap: return "; advisor_daily_usd sets it";
        default: return "";
    }
}

}  // namespace

std::string explain(const Reply& reply) {
    return fmt::format("{}{}{}", info_of(reply.outcome).words,
                       reply.cause.empty() ? "" : " (" + reply.cause + ")", remedy_for(reply.outcome));
}

Advisor::Advisor(Service& service, std::span<ShardQueues> queues, std::function<void(const LogLine&)> log)
    : service_(service), queues_(queues), log_(std::move(log)) {}

void Advisor::run_once() {
    for (ShardQueues& queues : queues_) {
        for (const ToAdvisor& message : queues.to_advisor.take())
            std::visit(Overloaded{[&](const AdviceWanted& wanted) { receive(wanted, queues); },
                                  [&](const auto& other) { this->receive(other); }},
                       message);
    }
    service_.poll();
    if (wants_check_ && service_.in_flight() + open_polls_ < max_in_flight) check();
    poll_rooms();
    for (auto& [code, room] : rooms_) {
        if (service_.now() >= room.reports_at) report(code, room);
    }
}

void Advisor::receive(const AdviceWanted& wanted, ShardQueues& from) {
    RoomState& room = rooms_[wanted.code];
    room.shard = &from.to_shard;
    if (std::exchange(room.match, wanted.match) != wanted.match) {
        room.tally = {};
        room.sent_at.clear();
    }
    room.is_consulting = true;
    if (!std::exchange(room.is_queued, true)) queue_.push_back(wanted.code);
}

void Advisor::poll_rooms() {
    for (auto code = queue_.begin(); code != queue_.end();) {
        if (service_.backoff_reason() || wants_check_ || service_.in_flight() + open_polls_ >= max_in_flight)
            return;
        RoomState& room = rooms_.at(*code);
        if (service_.now() < room.next_poll_at) {
            ++code;
            continue;
        }
        room.is_queued = false;
        ++open_polls_;
        room.shard->send(AdvicePoll{*code});
        code = queue_.erase(code);
    }
}

void Advisor::receive(const AdviceRequest& request) {
    --open_polls_;
    const auto found = rooms_.find(request.code);
    if (!request.question || found == rooms_.end() || service_.backoff_reason() ||
        service_.now() < found->second.next_poll_at)
        return;
    // The gap before the room's next question starts only when this one is sent.
    found->second.next_poll_at = TimePoint::max();
    // A room's calls are cancelled before its state is erased, so the handlers may keep this reference.
    RoomState& room = found->second;
    const auto on_sent = [this, &room](Service::CallId id, Nanodollars reserved) {
        room.calls[id] = reserved;
        room.next_poll_at = service_.now() + question_gap;
        room.sent_at.push_back(service_.now());
        ++room.tally.requests;
    };
    const auto call = service_.ask(
        *request.question, request.payer,
        {on_sent, [this, request](Service::CallId id, const Reply& reply) { on_reply(request, id, reply); }});
    if (call) room.calls.try_emplace(*call, 0);
}

void Advisor::on_reply(const AdviceRequest& request, Service::CallId id, const Reply& reply) {
    const TimePoint now = service_.now();
    RoomState& room = rooms_.at(request.code);
    room.calls.erase(id);
    if (room.next_poll_at == TimePoint::max() &&
        std::ranges::none_of(room.calls, [](const auto& call) { return call.second == 0; }))
        room.next_poll_at = now + (was_refused_locally(reply.outcome) ? delay_without_budget : question_gap);
    room.tally.cost_nanodollars += reply.cost;
    room.tally.is_estimate = room.tally.is_estimate || reply.is_estimate;
    if (reply.outcome == Outcome::cancelled) return;
    room.trouble = reply.outcome == Outcome::answered ? std::nullopt : std::optional(reply.outcome);
    log_change(reply);
    if (was_refused_locally(reply.outcome)) return;

    const Question& question = *request.question;
    if (answers_.size() == kept_answers) answers_.pop_back();
    answers_.push_front({id, now, request.code, question.unit_name, reply});
    if (reply.outcome != Outcome::answered) return;
    answers_.front().choice = question.options.at(reply.choice).name;
    room.shard->send(AdviceReply{request.code,
                                 id,
                                 request.epoch,
                                 {question.topic, request.tick, reply.choice, reply.confidence},
                                 question.unit_name,
                                 question.seat,
                                 answers_.front().choice});
}

void Advisor::receive(const AdviceResult& result) {
    verdicts_.at(static_cast<std::size_t>(result.verdict)).add();
    if (const auto answer = std::ranges::find(answers_, result.id, &Answer::id); answer != answers_.end())
        answer->verdict = result.verdict;
    const auto room = rooms_.find(result.code);
    if (room == rooms_.end() || result.verdict != Verdict::accepted) return;
    ++room->second.tally.accepted;
    room->second.tally.latest = result.words;
}

void Advisor::receive(const AdviceCancel& cancel) {
    const auto found = rooms_.find(cancel.code);
    if (found == rooms_.end()) return;
    RoomState& room = found->second;
    while (!room.calls.empty()) service_.cancel(room.calls.begin()->first);
    room.is_queued = room.is_consulting = false;
    std::erase(queue_, cancel.code);
    if (cancel.has_closed) rooms_.erase(found);
}

void Advisor::report(const std::string& code, RoomState& room) {
    const TimePoint now = service_.now();
    room.reports_at = now + report_interval;
    while (!room.sent_at.empty() && now - room.sent_at.front() >= rate_window) room.sent_at.pop_front();
    AdviceTally tally = room.tally;
    tally.code = code;
    tally.match = room.match;
    tally.requests_per_s = static_cast<double>(room.sent_at.size()) / to_seconds(rate_window);
    for (const auto& [id, reserved] : room.calls) tally.cost_nanodollars += reserved;
    tally.is_estimate = tally.is_estimate || !room.calls.empty();
    const std::optional<Outcome> trouble = service_.trouble() ? service_.trouble()
                                           : room.trouble && was_refused_locally(*room.trouble)
                                               ? room.trouble
                                               : std::nullopt;
    if (trouble && room.is_consulting) tally.trouble = info_of(*trouble).words;
    if (tally != room.reported && !room.shard->is_backed_up()) room.shard->send(room.reported = tally);
}

void Advisor::check() {
    const Question question{
        .instructions = "A robot with 1 health is under fire. Choose what keeps it alive.",
        .state = R"({"health": 1, "under_fire": true})",
        .options = {{"attack", R"({"manoeuvre": "attack"})"}, {"retreat", R"({"manoeuvre": "retreat"})"}}};
    wants_check_ = false;
    has_check_in_flight_ = true;
    service_.ask(question, loopback_ip,
                 {[](Service::CallId, Nanodollars) {},
                  [this](Service::CallId, const Reply& reply) {
                      has_check_in_flight_ = false;
                      last_check_ = reply;
                      log_change(reply);
                  }});
}

// One line when the trouble or the answering model changes, rather than one for each request.
void Advisor::log_change(const Reply& reply) {
    if (reply.outcome == Outcome::address_share) return;
    const bool is_good = reply.outcome == Outcome::answered;
    trouble_ = is_good ? "" : explain(reply);
    const std::string text =
        is_good ? fmt::format("advisor: the model {:?} is answering", reply.model) : "advisor: " + trouble_;
    if (std::exchange(logged_, text) != text)
        log_({.level = is_good ? LogLine::Level::info : LogLine::Level::warning, .text = text});
}

}  // namespace periapsis
