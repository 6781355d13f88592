// What a shard counts. It alone writes these, so they need no lock; the admin thread reads them.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <string_view>

#include "common/clock.h"
#include "common/errors.h"

namespace periapsis {

class Count {
public:
    void add(std::uint64_t amount = 1) { value_.store(value() + amount, std::memory_order_relaxed); }
    std::uint64_t value() const { return value_.load(std::memory_order_relaxed); }

private:
    std::atomic<std::uint64_t> value_ = 0;
};

enum class Drop { malformed, too_large, bad_cookie, stray, too_fast, forged, replayed };

constexpr auto drop_names = std::to_array<std::string_view>(
    {"malformed", "too_large", "bad_cookie", "stray", "too_fast", "forged", "replayed"});

template <std::size_t size>
struct Histogram {
    void add(Duration length) {
        counts[std::ranges::lower_bound(bounds, length) - bounds.begin()].add();
        nanoseconds.add(length / 1ns);
    }

    void add(const Histogram& other) {
        for (std::size_t i = 0; i <= size; ++i) counts[i].add(other.counts[i].value());
        nanoseconds.add(other.nanoseconds.value());
    }

    const std::array<Duration, size> bounds;
    // One more than the bounds, for those beyond the last.
    std::array<Count, size + 1> counts;
    Count nanoseconds;
};

struct Stats {
    // SummedStats names each of these again.
    Count ticks;
    Count late_ticks;
    Histogram<9> tick_durations{{10us, 25us, 50us, 100us, 250us, 500us, 1ms, 4ms, 16ms}};
    Count busy_nanoseconds;
    // Each connection's, every two seconds.
    Histogram<7> round_trips{{10ms, 25ms, 50ms, 100ms, 150ms, 250ms, 500ms}};
    Count inputs_received;
    Count inputs_lost;
    std::array<Count, drop_names.size()> drops;
    std::array<Count, reason_names.size()> refusals;
    Count room_failures;
    Count sent_bytes;
    Count sent_datagrams;
    Count received_bytes;
    Count received_datagrams;
    // The one count that the admin thread writes.
    Count checkpoint_failures;
    std::atomic<TimePoint> last_wake{};
    std::atomic<bool> is_overloaded = false;

    void count(Drop drop) { drops.at(static_cast<std::size_t>(drop)).add(); }
    void count(Reason reason) { refusals.at(static_cast<std::size_t>(reason)).add(); }

    void count_tick(Duration lateness, Duration length) {
        ticks.add();
        if (lateness > tick_period) late_ticks.add();
        tick_durations.add(length);
    }
};

// All shards' counts as one, but for their busy time. It is overloaded when any is.
struct SummedStats : Stats {
    explicit SummedStats(std::span<const Stats> shards) {
        for (const Stats& shard : shards) {
            for (Count Stats::*count :
                 {&Stats::ticks, &Stats::late_ticks, &Stats::inputs_received, &Stats::inputs_lost,
                  &Stats::room_failures, &Stats::sent_bytes, &Stats::sent_datagrams, &Stats::received_bytes,
                  &Stats::received_datagrams, &Stats::checkpoint_failures})
                (this->*count).add((shard.*count).value());
            for (std::size_t i = 0; i < drops.size(); ++i) drops[i].add(shard.drops[i].value());
            for (std::size_t i = 0; i < refusals.size(); ++i) refusals[i].add(shard.refusals[i].value());
            tick_durations.add(shard.tick_durations);
            round_trips.add(shard.round_trips);
            is_overloaded = is_overloaded || shard.is_overloaded;
        }
    }
};

}  // namespace periapsis
