#include "server/advisor/advisor.h"

#include <fmt/format.h>

namespace periapsis {
namespace {

constexpr Duration rate_window = 10s;
constexpr Duration report_gap = 500ms;
// A room that the budget has turned away tries again after this.
constexpr Duration rest_without_budget = 5s;

bool is_withheld(Outcome outcome) {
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
            std::visit(Overloaded{[&](const AdviceWanted& wish) { receive(wish, queues); },
                                  [&](const auto& other) { this->receive(other); }},
                       message);
    }
    service_.poll();
    if (wants_check_ && service_.in_flight() + open_turns_ < max_in_flight) check();
    give_turns();
    for (auto& [code, client] : clients_) {
        if (service_.now() >= client.reports_at) report(code, client);
    }
}

void Advisor::receive(const AdviceWanted& wish, ShardQueues& from) {
    Client& client = clients_[wish.code];
    client.shard = &from.to_shard;
    if (std::exchange(client.match, wish.match) != wish.match) {
        client.tally = {};
        client.sent_at.clear();
    }
    client.is_consulting = true;
    if (!std::exchange(client.is_queued, true)) queue_.push_back(wish.code);
}

void Advisor::give_turns() {
    for (auto code = queue_.begin(); code != queue_.end();) {
        if (service_.rest() || wants_check_ || service_.in_flight() + open_turns_ >= max_in_flight) return;
        Client& client = clients_.at(*code);
        if (service_.now() < client.next_turn_at) {
            ++code;
            continue;
        }
        client.is_queued = false;
        ++open_turns_;
        client.shard->send(AdvicePoll{*code});
        code = queue_.erase(code);
    }
}

void Advisor::receive(const AdviceRequest& asked) {
    --open_turns_;
    const auto found = clients_.find(asked.code);
    if (!asked.question || found == clients_.end() || service_.rest() ||
        service_.now() < found->second.next_turn_at)
        return;
    // Until it has left, the gap to the next cannot begin.
    found->second.next_turn_at = TimePoint::max();
    // A room's calls are cancelled before it is forgotten, so the handlers may keep the client.
    Client& client = found->second;
    const auto on_sent = [this, &client](Service::CallId id, Nanodollars reserved) {
        client.calls[id] = reserved;
        client.next_turn_at = service_.now() + question_gap;
        client.sent_at.push_back(service_.now());
        ++client.tally.requests;
    };
    const auto call = service_.ask(
        *asked.question, asked.payer,
        {on_sent, [this, asked](Service::CallId id, const Reply& reply) { on_reply(asked, id, reply); }});
    if (call) client.calls.try_emplace(*call, 0);
}

void Advisor::on_reply(const AdviceRequest& asked, Service::CallId id, const Reply& reply) {
    const TimePoint now = service_.now();
    Client& client = clients_.at(asked.code);
    client.calls.erase(id);
    if (client.next_turn_at == TimePoint::max() &&
        std::ranges::none_of(client.calls, [](const auto& call) { return call.second == 0; }))
        client.next_turn_at = now + (is_withheld(reply.outcome) ? rest_without_budget : question_gap);
    client.tally.cost_nanodollars += reply.cost;
    client.tally.is_estimate = client.tally.is_estimate || reply.is_estimate;
    if (reply.outcome == Outcome::cancelled) return;
    client.trouble = reply.outcome == Outcome::answered ? std::nullopt : std::optional(reply.outcome);
    log_change(reply);
    if (is_withheld(reply.outcome)) return;

    const Question& question = *asked.question;
    if (answers_.size() == kept_answers) answers_.pop_back();
    answers_.push_front({id, now, asked.code, question.unit_name, reply});
    if (reply.outcome != Outcome::answered) return;
    answers_.front().choice = question.options.at(reply.choice).name;
    client.shard->send(AdviceReply{asked.code,
                                   id,
                                   asked.epoch,
                                   {question.topic, asked.tick, reply.choice, reply.confidence},
                                   question.unit_name,
                                   question.seat,
                                   answers_.front().choice});
}

void Advisor::receive(const AdviceResult& judged) {
    verdicts_.at(static_cast<std::size_t>(judged.verdict)).add();
    if (const auto answer = std::ranges::find(answers_, judged.id, &Answer::id); answer != answers_.end())
        answer->verdict = judged.verdict;
    const auto client = clients_.find(judged.code);
    if (client == clients_.end() || judged.verdict != Verdict::accepted) return;
    ++client->second.tally.accepted;
    client->second.tally.latest = judged.words;
}

void Advisor::receive(const AdviceCancel& hushed) {
    const auto found = clients_.find(hushed.code);
    if (found == clients_.end()) return;
    Client& client = found->second;
    while (!client.calls.empty()) service_.cancel(client.calls.begin()->first);
    client.is_queued = client.is_consulting = false;
    std::erase(queue_, hushed.code);
    if (hushed.has_closed) clients_.erase(found);
}

void Advisor::report(const std::string& code, Client& client) {
    const TimePoint now = service_.now();
    client.reports_at = now + report_gap;
    while (!client.sent_at.empty() && now - client.sent_at.front() >= rate_window) client.sent_at.pop_front();
    AdviceTally tally = client.tally;
    tally.code = code;
    tally.match = client.match;
    tally.requests_per_s = static_cast<double>(client.sent_at.size()) / to_seconds(rate_window);
    for (const auto& [id, reserved] : client.calls) tally.cost_nanodollars += reserved;
    tally.is_estimate = tally.is_estimate || !client.calls.empty();
    const std::optional<Outcome> trouble = service_.trouble() ? service_.trouble()
                                           : client.trouble && is_withheld(*client.trouble) ? client.trouble
                                                                                            : std::nullopt;
    if (trouble && client.is_consulting) tally.trouble = info_of(*trouble).words;
    if (tally != client.reported && !client.shard->is_backed_up())
        client.shard->send(client.reported = tally);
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
