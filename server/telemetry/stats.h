// The server's counters. Only a shard writes its own, so they need no lock; the main thread reads them.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "common/base/clock.h"
#include "common/base/errors.h"

namespace periapsis {

class Count {
public:
    Count() = default;
    Count(const Count& other) : value_(other.value()) {}
    Count& operator=(const Count&) = delete;

    void operator+=(const Count& other) { add(other.value()); }
    void add(std::uint64_t amount = 1) { value_.store(value() + amount, std::memory_order_relaxed); }
    std::uint64_t value() const { return value_.load(std::memory_order_relaxed); }

private:
    std::atomic<std::uint64_t> value_ = 0;
};

template <std::size_t size>
void operator+=(std::array<Count, size>& counts, const std::array<Count, size>& others) {
    for (std::size_t i = 0; i < size; ++i) counts[i] += others[i];
}

enum class Drop { malformed, too_large, bad_cookie, stray, too_fast, forged, replayed };

constexpr auto drop_names = std::to_array<std::string_view>(
    {"malformed", "too_large", "bad_cookie", "stray", "too_fast", "forged", "replayed"});

template <std::size_t size>
struct Histogram {
    void add(Duration length) {
        counts[std::ranges::lower_bound(bounds, length) - bounds.begin()].add();
        nanoseconds.add(length / 1ns);
    }

    void operator+=(const Histogram& other) {
        counts += other.counts;
        nanoseconds += other.nanoseconds;
    }

    const std::array<Duration, size> bounds;
    // One more than the bounds, for those beyond the last.
    std::array<Count, size + 1> counts;
    Count nanoseconds;
};

struct Stats {
    Count ticks;
    Count late_ticks;
    Histogram<9> tick_durations{{10us, 25us, 50us, 100us, 250us, 500us, 1ms, 4ms, 16ms}};
    Count busy_nanoseconds;
    // Sampled from each connection every two seconds.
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

// One count, row of counts or histogram, over all the shards.
template <typename Part>
Part sum(std::span<const Stats> shards, Part Stats::*part) {
    Part total = shards.front().*part;
    for (const Stats& shard : shards.subspan(1)) total += shard.*part;
    return total;
}

inline bool is_any_overloaded(std::span<const Stats> shards) {
    return std::ranges::any_of(shards, [](const Stats& shard) { return shard.is_overloaded.load(); });
}

// What a gateway tells its operator about the fleet.
struct FleetFigures {
    std::string name;
    // The servers that the gateway can use.
    int servers = 0;
    int rooms = 0;
    int spare_rooms = 0;
    int people = 0;
    // If false, Kubernetes is unreachable, and the other figures are the last that were read.
    bool is_current = false;
};

}  // namespace periapsis
