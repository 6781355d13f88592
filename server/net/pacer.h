// Sends fewer snapshots down a link that is too narrow for them all, so that no queue builds up in it.
#pragma once

#include <array>
#include <optional>

#include "common/clock.h"

namespace periapsis {

// It goes by delay, as LEDBAT does, because loss says little on Wi-Fi.
class Pacer {
public:
    // Once a tick, with the newest snapshot that the client has acknowledged. Says whether to send this one.
    bool is_due(Tick now, Tick acknowledged);
    void count_sent(std::size_t bytes) {
        last_bytes_ = bytes;
        total_bytes_ += bytes;
    }

private:
    void judge(Tick now);

    Tick acknowledged_ = 0;
    Tick sent_at_ = 0;
    std::size_t last_bytes_ = 0;
    std::size_t total_bytes_ = 0;
    // Ticks from a snapshot to its acknowledgement: the last few, and what the way takes with no queue.
    std::array<int, 6> lags_{};
    std::size_t samples_ = 0;
    std::optional<int> bare_lag_;
    // When it last found a queue, how long the lag was, and how many times in a row that had not changed.
    Tick judged_at_ = 0;
    int judged_lag_ = 0;
    int unchanged_ = 0;
    double share_ = 1;
    double queued_share_ = 1;
    double credit_ = 0;
};

}  // namespace periapsis
