#include "server/replication/congestion_control.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace periapsis {
namespace {

// A queue is assumed when the shortest recent lag exceeds the base lag by this much.
constexpr int queue_ticks = 6;
// With this much extra lag the link counts as down, and gets only probes.
constexpr int window_ticks = 20;
// Until the first acknowledgement, each snapshot is a whole view.
constexpr std::size_t first_window_bytes = 2000;
constexpr Tick probe_ticks = 12;
// A snapshot carries every unacknowledged change, so it grows in a queue, and probes must be limited too.
constexpr std::size_t probe_bytes_per_tick = 12;
// The wait after a rate cut, so that its effect on the lag can be seen.
constexpr Tick cut_wait_ticks = 20;
constexpr double cut = 0.65;
constexpr double least_share = 1.0 / probe_ticks;
// The share's rise for each acknowledged snapshot: fast while well below the share that last caused a queue,
// and then slow.
constexpr double quick_recovery = 0.008;
constexpr double slow_recovery = 0.002;
// The IP, UDP and ENet headers, and the cipher's counter and tag.
constexpr std::size_t header_bytes = 56;
constexpr Tick interval_ticks = 10;
// The best delivery rate decays by this for each measuring interval, and so halves in about 40 s.
constexpr double best_rate_decay = 0.997;
// An accepted lag shrinks by one tick every two seconds, and exceeds the base lag by this much at most.
constexpr double accepted_lag_decay = 0.5 / ticks_per_second;
constexpr int max_accepted_ticks = 54;

}  // namespace

bool CongestionControl::is_due(Tick now, Tick acknowledged) {
    if (acknowledged > acknowledged_) {
        acknowledged_ = acknowledged;
        measure_delivery(now);
        adjust_share(now);
    }
    sent_by_tick_[now % sent_by_tick_.size()] = wire_bytes_;
    accepted_lag_ -= accepted_lag_decay;
    credit_ = std::min(credit_ + share_, 1 + share_);
    const bool is_window_full = base_lag_ ? now - acknowledged_ > expected_lag() + window_ticks + 1 / share_
                                          : total_bytes_ > first_window_bytes;
    const Tick probe_gap =
        std::max(probe_ticks, lag_at_cut_ > 0 ? static_cast<Tick>(last_bytes_ / probe_bytes_per_tick) : 0);
    if (credit_ < 1 || (is_window_full && now - sent_at_ < probe_gap)) return false;
    credit_ -= 1;
    sent_at_ = now;
    return true;
}

void CongestionControl::count_sent(std::size_t bytes) {
    last_bytes_ = bytes;
    total_bytes_ += bytes;
    wire_bytes_ += static_cast<std::uint16_t>(bytes + header_bytes);
    sent_by_tick_[sent_at_ % sent_by_tick_.size()] = wire_bytes_;
}

void CongestionControl::measure_delivery(Tick now) {
    if (now - interval_began_at_ < interval_ticks) return;
    // An acknowledgement older than the send history gives no delivery rate, and neither does the next one.
    const bool is_known = now - acknowledged_ < sent_by_tick_.size();
    const std::uint16_t delivered = sent_by_tick_[acknowledged_ % sent_by_tick_.size()];
    const auto bytes =
        static_cast<std::uint16_t>(delivered - std::exchange(interval_began_bytes_, delivered));
    const Tick began = std::exchange(interval_began_at_, is_known ? now : 0);
    delivery_rates_ = {is_known && began != 0 ? static_cast<double>(bytes) / (now - began) : unknown_rate,
                       delivery_rates_[0]};
    best_rate_ = std::fmax(best_rate_ * best_rate_decay, delivery_rate());
}

bool CongestionControl::has_spare_capacity() const {
    const double ticks_a_snapshot = static_cast<double>(last_bytes_ + header_bytes) / best_rate_;
    const double use = delivery_rate() / best_rate_;
    // If the link lately carried every snapshot, a rising lag is not blamed on us. On a narrower link it is,
    // since notices use much of the rate, and one large snapshot is enough to cause delay.
    return (ticks_a_snapshot < 1.05 && use < 0.8) || (ticks_a_snapshot < 3 && use < 0.5);
}

void CongestionControl::adjust_share(Tick now) {
    const auto latest = static_cast<int>(now - acknowledged_);
    lags_[samples_++ % lags_.size()] = latest;
    base_lag_ = std::min(latest, base_lag_.value_or(latest));
    const int lag = std::ranges::min(lags_);
    if (lag < expected_lag() + queue_ticks) {
        unchanged_ = lag_at_cut_ = 0;
        share_ = std::min(1.0, share_ + (share_ < 0.8 * queued_share_ ? quick_recovery : slow_recovery));
        return;
    }
    if (lag > *base_lag_ + max_accepted_ticks) {
        // The link may have become narrower than it was.
        accepted_lag_ = best_rate_ = 0;
    } else if (has_spare_capacity()) {
        accepted_lag_ = lag;
        if (std::exchange(lag_at_cut_, 0) != 0) share_ = queued_share_;
        return;
    }
    if (acknowledged_ < cut_at_ + cut_wait_ticks) return;
    if (lag_at_cut_ == 0) queued_share_ = share_;
    const int growth = lag - lag_at_cut_;
    cut_at_ = now;
    lag_at_cut_ = lag;
    unchanged_ = std::abs(growth) <= 1 ? unchanged_ + 1 : 0;
    if (unchanged_ == 2) {
        // Two rate cuts have not changed the lag, so the queue is other traffic's, or the route has become
        // longer.
        base_lag_ = lag;
        share_ = queued_share_;
    } else if (growth >= -1) {
        share_ = std::max(least_share, share_ * cut);
    }
}

}  // namespace periapsis
