#include "client/net/playback.h"

#include <doctest/doctest.h>

#include "proto/play.pb.h"

namespace periapsis {
namespace {

pb::Snapshot snapshot_at(Tick tick) {
    pb::Snapshot snapshot;
    snapshot.set_tick(tick);
    snapshot.set_match(1);
    return snapshot;
}

TEST_CASE("only a snapshot that is newer than all before it is passed on") {
    Playback playback({.number = 1});
    std::vector<Tick> ticks;
    for (const Tick tick : {1, 3, 2, 3, 4}) {
        playback.receive(snapshot_at(tick), TimePoint(1h),
                         [&ticks](const Playback::Newest& newest) { ticks.push_back(newest.tick); });
    }
    CHECK(ticks == std::vector<Tick>{1, 3, 4});
}

TEST_CASE("link quality follows the last few seconds of arrivals") {
    Playback playback({.number = 1});
    TimePoint now(1h);
    Picture picture;
    Tick tick = 0;
    const auto run = [&](Tick lose_every, Duration wobble) {
        for (int i = 0; i < 5 * ticks_per_second; ++i) {
            now += tick_period;
            if (++tick % lose_every != 0) playback.receive(snapshot_at(tick), now + tick % 2 * wobble);
            playback.draw(now + wobble, picture);
        }
        return playback.link_quality(now + wobble);
    };
    CHECK(playback.link_quality(now).buffer == Duration{});

    const LinkQuality lossy = run(10, 0ms);
    CHECK(std::abs(lossy.loss - 0.1) < 0.01);
    CHECK(lossy.jitter == Duration{});

    const LinkQuality uneven = run(100'000, 8ms);
    CHECK(uneven.loss == 0);
    CHECK(uneven.jitter == 8ms);
    CHECK(to_seconds(uneven.buffer) == doctest::Approx((tick - picture.tick) * tick_s));
    CHECK(uneven.buffer > Duration{});

    CHECK(playback.link_quality(now + 1min).jitter == Duration{});
}

TEST_CASE("small deltas cannot grow a view without limit") {
    const TableSchema widest{"table", std::vector<Column>(max_columns)};
    Playback playback({.number = 1, .schema = {widest, widest}});
    pb::Snapshot snapshot;
    snapshot.set_match(1);
    const auto takes = [&](std::size_t rows) {
        snapshot.set_tick(snapshot.tick() + 1);
        snapshot.mutable_changes()->Clear();
        while (std::cmp_less(snapshot.changes_size(), rows)) snapshot.add_changes(1);
        return playback.receive(snapshot, {});
    };
    CHECK(takes(max_view_cells / (max_columns + 1)));
    CHECK_FALSE(takes(max_view_cells / (max_columns + 1) + 1));
}

}  // namespace
}  // namespace periapsis
