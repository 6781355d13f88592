#include "client/net/playback_clock.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>

#include "common/base/random.h"

namespace periapsis {
namespace {

constexpr TimePoint start{1h};

TimePoint time_of(Tick tick) {
    return start + tick * tick_period;
}

struct Pace {
    // Against the server's clock, once playback has settled.
    double slowest = 1e9;
    double fastest = 0;
    double mean_ticks_behind = 0;
};

Pace watch(int frames_per_s, double jitter_s) {
    constexpr Tick last_tick = 20 * ticks_per_second;
    Random random(1);
    std::multimap<TimePoint, Tick> arrivals;
    for (Tick tick = 1; tick <= last_tick; ++tick) {
        arrivals.emplace(time_of(tick) + from_seconds(random.between(0, jitter_s)), tick);
    }

    const Duration frame = Duration(1s) / frames_per_s;
    PlaybackClock clock;
    Pace pace;
    Tick newest = 0;
    double drawn = 0;
    int frames = 0;
    for (TimePoint now = start; now < time_of(last_tick); now += frame) {
        for (; !arrivals.empty() && arrivals.begin()->first <= now; arrivals.erase(arrivals.begin())) {
            const auto [at, tick] = *arrivals.begin();
            if (tick > newest) clock.on_arrival(newest = tick, at);
        }
        if (newest == 0) continue;
        const double position = clock.advance(now);
        if (now > start + 5s) {
            const double speed = (position - drawn) * tick_s / to_seconds(frame);
            pace.slowest = std::min(pace.slowest, speed);
            pace.fastest = std::max(pace.fastest, speed);
            pace.mean_ticks_behind += to_seconds(now - start) * ticks_per_second - position;
            ++frames;
        }
        drawn = position;
    }
    pace.mean_ticks_behind /= frames;
    return pace;
}

TEST_CASE(
    "on a steady link the picture keeps the server's pace, just over a tick behind, at any frame rate") {
    for (const int frames_per_s : {10, 30, 60, 75, 144, 500}) {
        CAPTURE(frames_per_s);
        const Pace pace = watch(frames_per_s, 0);
        CHECK(pace.slowest > 0.99);
        CHECK(pace.fastest < 1.01);
        CHECK(pace.mean_ticks_behind > 1);
        CHECK(pace.mean_ticks_behind < 1.25);
    }
}

TEST_CASE("jitter widens the margin, and the picture neither stalls nor rushes") {
    constexpr double jitter_ticks = 3;
    for (const int frames_per_s : {30, 60, 144}) {
        CAPTURE(frames_per_s);
        const Pace pace = watch(frames_per_s, jitter_ticks * tick_s);
        CHECK(pace.slowest > 0.84);
        CHECK(pace.fastest < 1.16);
        CHECK(pace.mean_ticks_behind > jitter_ticks);
        CHECK(pace.mean_ticks_behind < jitter_ticks + 1.5);
    }
}

TEST_CASE("the picture waits at the newest snapshot, and picks up at once when they come again") {
    PlaybackClock clock;
    for (Tick tick = 1; tick <= 60; ++tick) {
        clock.on_arrival(tick, time_of(tick));
        CHECK(clock.advance(time_of(tick)) < tick);
    }
    CHECK(clock.advance(time_of(360)) == 60);

    Tick next = 0;
    SUBCASE("after an outage, which the match played through") {
        next = 361;
    }
    SUBCASE("after a pause") {
        next = 61;
    }
    for (Tick count = 0; count < 10; ++count) {
        clock.on_arrival(next + count, time_of(361 + count));
        const double position = clock.advance(time_of(361 + count));
        CHECK(position >= 60);
        CHECK(position > next + count - 1.5);
        CHECK(position <= next + count);
    }
}

}  // namespace
}  // namespace periapsis
