// The last hour, for the dashboard's charts.
#pragma once

#include <deque>

#include "server/directory/room_registry.h"
#include "server/telemetry/stats.h"

namespace periapsis {

class History {
public:
    static constexpr Duration period = 10s;
    static constexpr std::size_t max_samples = 1h / period;

    // The rates cover the time since the sample before.
    struct Sample {
        TimePoint at;
        int rooms = 0;
        int people = 0;
        // The share of the time in which the busiest shard had nothing to do.
        double headroom = 1;
        std::uint64_t late_ticks = 0;
        double sent_bytes_per_s = 0;
        double received_bytes_per_s = 0;
    };

    // Takes a sample if one is due.
    void poll(const RoomRegistry& registry, std::span<const Stats> shards, TimePoint now) {
        // The first few come sooner, so that a server that has just started has something to show.
        if (!samples_.empty() && now - samples_.back().at < (samples_.size() <= 5 ? period / 5 : period))
            return;
        const double seconds = samples_.empty() ? 1 : to_seconds(now - samples_.back().at);
        const auto rise = [](const Count& count, std::uint64_t& before) {
            const std::uint64_t value = count.value();
            return value - std::exchange(before, value);
        };
        const auto rate = [&](const Count& count, std::uint64_t& before) {
            return static_cast<double>(rise(count, before)) / seconds;
        };
        busy_.resize(shards.size());
        double busiest = 0;
        for (std::size_t shard = 0; shard < shards.size(); ++shard)
            busiest = std::max(busiest, rate(shards[shard].busy_nanoseconds, busy_[shard]) / 1e9);
        const RoomSummary total = registry.total();
        if (samples_.size() == max_samples) samples_.pop_front();
        samples_.push_back({now, static_cast<int>(registry.rooms().size()), total.humans + total.spectators,
                            std::max(0.0, 1 - busiest), rise(sum(shards, &Stats::late_ticks), late_),
                            rate(sum(shards, &Stats::sent_bytes), sent_),
                            rate(sum(shards, &Stats::received_bytes), received_)});
    }

    // The oldest first.
    const std::deque<Sample>& samples() const { return samples_; }

private:
    std::deque<Sample> samples_;
    // The counters' values at the last sample.
    std::vector<std::uint64_t> busy_;
    std::uint64_t late_ = 0;
    std::uint64_t sent_ = 0;
    std::uint64_t received_ = 0;
};

}  // namespace periapsis
