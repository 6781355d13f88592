// What a client draws of a scene that is too large for its snapshots, over a slow and lossy link.
#include <doctest/doctest.h>

#include <algorithm>

#include "client/net/playback.h"
#include "common/base/random.h"
#include "proto/play.pb.h"
#include "server/replication/snapshot_stream.h"
#include "tests/server/replication/stub_match.h"

namespace periapsis {
namespace {

struct LampRow {
    static constexpr std::size_t table = 0;
    Cell id = 0;
    Cell lit = 0;
};

struct WalkerRow {
    static constexpr std::size_t table = 1;
    Cell id = 0;
    Cell tick = 0;
    Cell bulk = 0;
};

// A walker sets out on each tick, with the tick as its id. The lamp keeps returning to values that it had.
class Parade final : public StubMatch {
public:
    static Cell lamp_at(Cell tick) { return tick / 3 % 2; }
    // Some are gone before any snapshot that held them is acknowledged.
    static Cell end_of(Cell id) { return id + (id % 5 == 0 ? 4 : 300); }

    Cell tick = 0;

    void view(SeatSet /*viewpoint*/, View& view) const override {
        view.add(LampRow{0, lamp_at(tick)});
        for (Cell id = 0; id <= tick; ++id) {
            if (tick < end_of(id)) view.add(WalkerRow{id, tick, tick * 1'000'000});
        }
    }

    void step(std::span<const Input> /*inputs*/, std::vector<Event>& /*events*/) override { ++tick; }
};

struct Showing {
    int partial_snapshots = 0;
    int blanks = 0;
    int steps_back = 0;
    int late_lamps = 0;
    Cell longest_linger = 0;
    std::map<Cell, Cell> walkers;

    // `tick` is that of the snapshot that the view was drawn from.
    void look_at(const View& view, Cell tick) {
        std::map<Cell, Cell> now;
        for (const WalkerRow& row : view.rows<WalkerRow>()) {
            now[row.id] = row.tick;
            longest_linger = std::max(longest_linger, tick - Parade::end_of(row.id));
        }
        for (const auto& [id, shown] : walkers) {
            if (tick >= Parade::end_of(id)) continue;
            blanks += now.contains(id) ? 0 : 1;
            steps_back += now.contains(id) && now[id] < shown ? 1 : 0;
        }
        walkers = std::move(now);
        late_lamps += view.only<LampRow>().lit != Parade::lamp_at(tick) ? 1 : 0;
    }
};

Showing watch_parade(Cell delay_ticks, double loss, std::uint64_t seed) {
    const Schema schema{{"lamp", {{"lit"}}}, {"walkers", {{"tick"}, {"bulk"}}}};
    Random random(seed);
    Parade parade;
    SnapshotStream stream(schema, 1);
    Viewer viewer;
    Playback playback({.number = 1, .schema = schema});
    std::map<Cell, pb::Snapshot> down;
    std::map<Cell, Tick> up;
    Showing showing;
    Picture picture;
    while (++parade.tick <= 600) {
        const Cell tick = parade.tick;
        const TimePoint now = TimePoint(1h) + tick * tick_period;
        if (up.contains(tick)) viewer.acknowledge(up[tick]);
        stream.begin_tick(tick);
        pb::Snapshot snapshot;
        REQUIRE(snapshot.ParseFromString(std::string(stream.body_for(viewer, parade, 0))));
        // So that a picture says which snapshot it is from.
        snapshot.set_applied_input(tick);
        showing.partial_snapshots += snapshot.is_partial() ? 1 : 0;
        if (!random.chance(loss)) down[tick + delay_ticks] = snapshot;
        if (down.contains(tick)) REQUIRE(playback.receive(down[tick], now));
        if (!random.chance(loss)) up[tick + delay_ticks] = playback.newest_tick();
        if (playback.draw(now, picture))
            showing.look_at(picture.view, static_cast<Cell>(picture.applied_input));
    }
    return showing;
}

TEST_CASE("in partial snapshots no row blanks, steps back or lingers, and the first table never waits") {
    for (const Cell delay_ticks : {2, 5, 8}) {
        for (const double loss : {0.0, 0.05, 0.2}) {
            CAPTURE(delay_ticks);
            CAPTURE(loss);
            const Showing showing = watch_parade(delay_ticks, loss, delay_ticks);
            CHECK(showing.partial_snapshots > 300);
            CHECK(showing.walkers.size() > 200);
            CHECK(showing.blanks == 0);
            CHECK(showing.steps_back == 0);
            CHECK(showing.longest_linger <= 75);
            CHECK(showing.late_lamps == 0);
        }
    }
}

}  // namespace
}  // namespace periapsis
