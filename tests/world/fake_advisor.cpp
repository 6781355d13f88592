#include "tests/world/fake_advisor.h"

#include <utility>

namespace periapsis {

class FakeAdvisor::FakeClient final : public WebClient {
public:
    explicit FakeClient(FakeAdvisor& fake) : fake_(fake) {}

    Call send(const WebRequest& request, Done done) override {
        stand_in::Response response =
            stand_in::answer({request.method, request.target, "Bearer " + request.bearer_token,
                              "application/json", request.body},
                             key, fake_.manner);
        WebReply reply{
            .status = response.status, .body = response.body, .retry_after = response.headers["Retry-After"]};
        if (fake_.latency >= advisor_timeout) reply = {WebFailure::timeout};
        const std::size_t id = fake_.sent.size();
        Sent& sent = fake_.sent.emplace_back(Sent{fake_.now_, request.body});
        for (const Ledger::Line& line : fake_.disk.lines) sent.on_disk += line.amount;
        fake_.trips_[id] = {fake_.now_ + std::min(fake_.latency, advisor_timeout), reply, std::move(done)};
        fake_.most_in_flight = std::max(fake_.most_in_flight, fake_.in_flight());
        return {&fake_, [id](FakeAdvisor* fake) { fake->trips_.erase(id); }};
    }

private:
    FakeAdvisor& fake_;
};

SystemIo FakeAdvisor::system_io() {
    return {[this] { return now_; },
            [this] { return 1'800'000'000 + (now_ + date_step).time_since_epoch() / 1s; },
            std::make_unique<FakeClient>(*this),
            [this] { return is_ledger_damaged ? throw std::runtime_error("the ledger is damaged") : disk; },
            [this](Ledger ledger, std::function<void(const std::string&)> then) {
                writes_.emplace_back(std::move(ledger), std::move(then));
            }};
}

void FakeAdvisor::run() {
    for (; !is_disk_stalled && !writes_.empty(); writes_.pop_front()) {
        if (!is_disk_full) disk = writes_.front().first;
        writes_.front().second(is_disk_full ? "No space left on device" : "");
    }
    const auto due =
        std::ranges::find_if(trips_, [this](const auto& trip) { return trip.second.due <= now_; });
    if (due == trips_.end()) return;
    const Trip trip = std::move(trips_.extract(due).mapped());
    trip.done(trip.reply);
}

}  // namespace periapsis
