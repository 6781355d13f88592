// What a shard counts. It alone writes these, so they need no lock; the admin thread reads them.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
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

constexpr auto tick_buckets =
    std::to_array<Duration>({10us, 25us, 50us, 100us, 250us, 500us, 1ms, 4ms, 16ms});

struct Stats {
    Count ticks;
    Count late_ticks;
    // One more than the buckets, for those beyond the last.
    std::array<Count, tick_buckets.size() + 1> ticks_by_duration;
    Count tick_nanoseconds;
    std::array<Count, drop_names.size()> drops;
    std::array<Count, reason_names.size()> refusals;
    Count room_failures;
    Count sent_bytes;
    Count sent_datagrams;
    Count received_bytes;
    Count received_datagrams;
    std::atomic<TimePoint> last_wake{};

    void count(Drop drop) { drops.at(static_cast<std::size_t>(drop)).add(); }
    void count(Reason reason) { refusals.at(static_cast<std::size_t>(reason)).add(); }

    void count_tick(Duration lateness, Duration length) {
        ticks.add();
        if (lateness > tick_period) late_ticks.add();
        ticks_by_duration[std::ranges::lower_bound(tick_buckets, length) - tick_buckets.begin()].add();
        tick_nanoseconds.add(length / 1ns);
    }
};

}  // namespace periapsis
