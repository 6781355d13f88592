#include "tests/world/fake_cluster.h"

namespace periapsis {

// To a server's sidecar, or with no name to Kubernetes.
class FakeCluster::Line final : public WebClient {
public:
    Line(FakeCluster& cluster, std::string name) : cluster_(cluster), name_(std::move(name)) {}

    Call send(const WebRequest& request, Done done) override {
        const bool is_api = name_.empty();
        const WebFailure failure = is_api                       ? cluster_.api_failure
                                   : cluster_.are_sidecars_down ? WebFailure::unreachable
                                                                : WebFailure::none;
        // The real allocator looks at its requests twice a second.
        const Duration latency = failure == WebFailure::timeout       ? 8s
                                 : is_api && request.method == "POST" ? 500ms
                                                                      : 2ms;
        const HttpRequest asked{.method = request.method,
                                .path = request.target.substr(0, request.target.find('?')),
                                .authorization = "Bearer " + request.bearer_token,
                                .body = request.body};
        const std::uint64_t id = ++cluster_.last_trip_;
        cluster_.trips_[id] = {cluster_.now_ + latency, [=, this] {
                                   if (failure != WebFailure::none)
                                       return done({.failure = failure, .cause = "Connection refused"});
                                   if (const auto next = cluster_.next_replies.find(asked.method);
                                       is_api && next != cluster_.next_replies.end())
                                       return done(cluster_.next_replies.extract(next).mapped());
                                   const HttpReply reply = is_api ? cluster_.agones.ask_kubernetes(asked)
                                                                  : cluster_.agones.ask_sidecar(name_, asked);
                                   done({.status = reply.status, .body = reply.body});
                               }};
        return {&cluster_, [id](FakeCluster* cluster) { cluster->trips_.erase(id); }};
    }

private:
    FakeCluster& cluster_;
    std::string name_;
};

std::unique_ptr<WebClient> FakeCluster::sidecar(const std::string& name) {
    return std::make_unique<Line>(*this, name);
}

Cluster FakeCluster::kubernetes() {
    return {sidecar(""), "default", "periapsis", [] { return stand_in::Agones::token; }};
}

void FakeCluster::run() {
    if (now_ >= next_sync_ && api_failure == WebFailure::none) {
        next_sync_ = now_ + 700ms;
        agones.sync();
    }
    while (true) {
        const auto due =
            std::ranges::find_if(trips_, [this](const auto& trip) { return trip.second.due <= now_; });
        if (due == trips_.end()) return;
        trips_.extract(due).mapped().finish();
    }
}

}  // namespace periapsis
