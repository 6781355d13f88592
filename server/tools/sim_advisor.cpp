#include "server/tools/sim_advisor.h"

#include <fmt/format.h>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <thread>

#include "common/os/files.h"
#include "common/os/report.h"
#include "server/advisor/advisor.h"
#include "server/advisor/system_io.h"

namespace periapsis {

struct SimAdvisor::State {
    Reply ask(const Question& question) {
        if (service->backoff_reason()) std::this_thread::sleep_until(service->backoff_until());
        std::optional<Reply> reply;
        service->ask(question, loopback_ip,
                     {[](Service::CallId, Nanodollars) {},
                      [&reply](Service::CallId, const Reply& given) { reply = given; }});
        const auto work = boost::asio::make_work_guard(io);
        for (io.restart(); !reply;) io.run_one();
        ++requests;
        cost += reply->cost;
        is_estimate = is_estimate || reply->is_estimate;
        const bool has_stopped =
            reply->outcome != Outcome::answered &&
            (!service->backoff_reason() || service->backoff_until() - Clock::now() > 30s);
        if (has_stopped)
            throw std::runtime_error(
                fmt::format("advice stopped at request {}: {}", requests, explain(*reply)));
        return *reply;
    }

    boost::asio::io_context io;
    std::shared_ptr<void> lock;
    std::unique_ptr<Service> service;
    // Advice in transit, by the tick at which it arrives.
    std::multimap<Tick, Advice> pending;
    Tick asks_at = 0;
    std::int64_t requests = 0;
    Nanodollars cost = 0;
    bool is_estimate = false;
    std::map<std::string_view, std::int64_t> results;
};

SimAdvisor::SimAdvisor(const AdvisorSettings& settings) : state_(std::make_unique<State>()) {
    if (!settings.is_on())
        throw UsageError("advice needs a key: set TYPESAFE_API_KEY, or advisor_key_file in --config");
    const std::filesystem::path folder = state_home() / "periapsis-sim";
    make_writable_folder(folder);
    state_->lock = try_lock(folder);
    if (!state_->lock)
        throw std::runtime_error("another periapsis-sim is using the advisor's ledger in " + folder.string());
    state_->service = open_service(state_->io, settings, folder);
}

SimAdvisor::~SimAdvisor() = default;

void SimAdvisor::consult(Match& match, Tick tick) {
    State& state = *state_;
    if (tick == 1) {
        if (!state.pending.empty()) state.results["other_run"] += std::ssize(state.pending);
        state.pending.clear();
        state.asks_at = 0;
    }
    while (!state.pending.empty() && state.pending.begin()->first <= tick) {
        const Advice advice = state.pending.extract(state.pending.begin()).mapped();
        ++state.results[verdict_names.at(static_cast<std::size_t>(offer_advice(match, advice, tick)))];
    }
    const std::optional<Question> question = tick >= state.asks_at ? match.take_question() : std::nullopt;
    if (!question) return;
    state.asks_at = tick + to_ticks(to_seconds(question_gap));
    const Reply reply = state.ask(*question);
    if (reply.outcome == Outcome::answered) {
        state.pending.emplace(tick + to_ticks(to_seconds(reply.latency)),
                              Advice{question->topic, tick, reply.choice, reply.confidence});
    } else {
        ++state.results[info_of(reply.outcome).name];
    }
}

boost::json::object SimAdvisor::report() {
    // The last correction is still to be written.
    state_->service->poll();
    state_->io.restart();
    state_->io.run();
    boost::json::object results;
    for (const auto& [name, count] : state_->results) results[name] = count;
    return {{"requests", state_->requests},
            {"cost_usd", rounded(to_usd(state_->cost), 6)},
            {"cost_is_estimate", state_->is_estimate},
            {"results", results}};
}

}  // namespace periapsis
