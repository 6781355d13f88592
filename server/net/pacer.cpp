#include "server/net/pacer.h"

#include <algorithm>

namespace periapsis {
namespace {

// The least of several lags is this far over the bare one only if there is a queue.
constexpr int queue_ticks = 6;
// With this much more unacknowledged, it sends only enough to notice when the link is back.
constexpr int window_ticks = 20;
// Until the first acknowledgement, each snapshot is a whole view.
constexpr std::size_t first_window_bytes = 2000;
constexpr Tick probe_ticks = 12;
// A snapshot holds all that is unacknowledged, so in a queue it swells, and even probes could overfill the
// link.
constexpr std::size_t probe_bytes_per_tick = 12;
// Long enough for a cut to show.
constexpr Tick judging_ticks = 20;
constexpr double cut = 0.65;
constexpr double least_share = 1.0 / probe_ticks;
// For each acknowledged snapshot: quick while it is well below the share that last made a queue, and then
// slow.
constexpr double quick_recovery = 0.008;
constexpr double slow_recovery = 0.002;

}  // namespace

bool Pacer::is_due(Tick now, Tick acknowledged) {
    if (acknowledged > acknowledged_) {
        acknowledged_ = acknowledged;
        judge(now);
    }
    credit_ = std::min(credit_ + share_, 1 + share_);
    const bool is_window_full = bare_lag_ ? now - acknowledged_ > *bare_lag_ + window_ticks + 1 / share_
                                          : total_bytes_ > first_window_bytes;
    const Tick probe_gap =
        std::max(probe_ticks, judged_lag_ > 0 ? static_cast<Tick>(last_bytes_ / probe_bytes_per_tick) : 0);
    if (credit_ < 1 || (is_window_full && now - sent_at_ < probe_gap)) return false;
    credit_ -= 1;
    sent_at_ = now;
    return true;
}

void Pacer::judge(Tick now) {
    const auto latest = static_cast<int>(now - acknowledged_);
    lags_[samples_++ % lags_.size()] = latest;
    bare_lag_ = std::min(latest, bare_lag_.value_or(latest));
    const int lag = std::ranges::min(lags_);
    if (lag < *bare_lag_ + queue_ticks) {
        unchanged_ = judged_lag_ = 0;
        share_ = std::min(1.0, share_ + (share_ < 0.8 * queued_share_ ? quick_recovery : slow_recovery));
        return;
    }
    if (acknowledged_ < judged_at_ + judging_ticks) return;
    if (judged_lag_ == 0) queued_share_ = share_;
    const int growth = lag - judged_lag_;
    judged_at_ = now;
    judged_lag_ = lag;
    unchanged_ = std::abs(growth) <= 1 ? unchanged_ + 1 : 0;
    if (unchanged_ == 2) {
        // Two cuts have made no difference, so the queue is someone else's, or the way has become longer.
        bare_lag_ = lag;
        share_ = queued_share_;
    } else if (growth >= -1) {
        share_ = std::max(least_share, share_ * cut);
    }
}

}  // namespace periapsis
