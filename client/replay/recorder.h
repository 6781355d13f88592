// Saves each match that a session sees. The session only queues views; a thread packs and writes them.
#pragma once

#include <future>

#include "client/net/session.h"
#include "client/replay/library.h"
#include "common/base/rate_limit.h"

namespace periapsis {

class Recorder final : public MatchWatcher {
public:
    explicit Recorder(const ReplayLibrary& library);
    // Does not wait for pending writes. The process waits for them when it exits.
    ~Recorder() override;

    void on_view(const SessionState& state, const Playback::Newest& newest) override;
    void on_match_over() override;
    // Stops recording, and waits until all is written.
    void finish();

private:
    struct Queue;

    std::shared_ptr<Queue> queue_;
    std::shared_future<void> writing_;
    RateLimiter new_replays_;
    // Null between matches.
    std::shared_ptr<const MatchInfo> match_;
};

}  // namespace periapsis
