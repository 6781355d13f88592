// The server's snapshot stream against the client's playback, with a toy match between them.
#include "server/replication/snapshot_stream.h"

#include <algorithm>

#include "client/net/playback.h"
#include "common/base/random.h"
#include "common/link/packet_cipher.h"
#include "proto/play.pb.h"
#include "tests/server/replication/stub_match.h"
#include "tests/support/matches.h"
#include "tests/support/property.h"

namespace periapsis {
namespace {

constexpr std::uint32_t match_number = 7;

const Schema& toy_schema() {
    static const Schema schema{{"dots", {{"x", true}, {"viewpoint"}}}};
    return schema;
}

struct DotRow {
    static constexpr std::size_t table = 0;
    Cell id = 0;
    Cell x = 0;
    Cell viewpoint = 0;
};

// Dots that jump, come and go. Each event has its own number as its subject.
class Toy final : public StubMatch {
public:
    explicit Toy(std::uint64_t seed) : random_(seed) {}

    int dots = 8;
    double restlessness = 0.5;
    int events_per_tick = 0;
    Tick tick = 0;
    std::vector<Event> history;

    void step(std::span<const Input> /*inputs*/, std::vector<Event>& events) override {
        ++tick;
        for (Cell id = 0; id < dots; ++id) {
            if (!random_.chance(restlessness)) continue;
            places_[id] = static_cast<Cell>(random_.bits());
            if (random_.chance(0.1)) places_.erase(id);
        }
        for (int count = 0; count < events_per_tick; ++count) {
            history.push_back({.tick = tick, .subject = static_cast<Cell>(history.size())});
            events.push_back(history.back());
        }
    }

    void view(SeatSet viewpoint, View& view) const override {
        for (const auto& [id, x] : places_) view.add(DotRow{id, x, static_cast<Cell>(viewpoint)});
    }

private:
    Random random_;
    std::map<Cell, Cell> places_;
};

struct Watcher {
    SeatSet seats = 0;
    Viewer viewer;
    Playback playback{{.number = match_number, .schema = toy_schema()}};
    std::vector<Event> played;
    double drawn_tick = 0;

    void draw(TimePoint now) {
        Picture picture;
        if (!playback.draw(now, picture)) return;
        drawn_tick = picture.tick;
        played.insert(played.end(), picture.events.begin(), picture.events.end());
    }
    bool holds(Tick tick, const View& view) const {
        const View* held = playback.view_at(tick);
        return held != nullptr && *held == view;
    }
};

struct Broadcast {
    explicit Broadcast(std::uint64_t seed = 1) : toy(seed) {}

    Toy toy;
    SnapshotStream stream{toy_schema(), match_number};

    TimePoint now() const { return TimePoint(1h) + toy.tick * tick_period; }

    void step() {
        toy.step({}, stream.events());
        stream.begin_tick(toy.tick);
    }
    pb::Snapshot snapshot_for(Watcher& watcher) {
        pb::Snapshot snapshot;
        REQUIRE(snapshot.ParseFromString(std::string(stream.body_for(watcher.viewer, toy, watcher.seats))));
        return snapshot;
    }
    pb::Snapshot next_for(Watcher& watcher) {
        step();
        return snapshot_for(watcher);
    }
    void deliver(const pb::Snapshot& snapshot, Watcher& watcher) const {
        REQUIRE(watcher.playback.receive(snapshot, now()));
        watcher.viewer.acknowledge(watcher.playback.newest_tick());
    }
    View truth(SeatSet seats = 0) const { return view_of(toy, toy_schema(), seats); }
};

// Loses, repeats and reorders, each to a degree of its own, and goes dead once.
template <typename Message>
class BadLink {
public:
    BadLink(std::uint64_t seed, int max_outage_ticks)
        : random_(seed), outage_ticks_(random_.below(max_outage_ticks)) {}

    void send(const Message& message, Tick now, bool is_mended) {
        const bool is_out = now >= outage_at_ && now < outage_at_ + outage_ticks_;
        if (!is_mended && (is_out || random_.chance(loss_))) return;
        do {
            under_way_.emplace(now + random_.below(delay_ticks_), message);
        } while (random_.chance(repeats_));
    }

    std::vector<Message> arrivals(Tick now) {
        std::vector<Message> arrived;
        while (under_way_.contains(now)) arrived.push_back(under_way_.extract(now).mapped());
        return arrived;
    }

private:
    Random random_;
    Tick outage_ticks_;
    Tick outage_at_ = random_.below(100);
    double loss_ = random_.between(0, 0.7);
    double repeats_ = random_.between(0, 0.4);
    int delay_ticks_ = 1 + random_.below(25);
    std::multimap<Tick, Message> under_way_;
};

struct FarWatcher : Watcher {
    BadLink<pb::Snapshot> down;
    BadLink<Tick> up;
    std::map<Tick, View> truths;
};

// Checks every view on its way, and gives whether each watcher played each event once, in order.
bool play_over_bad_links(std::uint64_t seed, int max_outage_ticks) {
    constexpr Tick bad_ticks = 300;
    Random random(seed);
    Broadcast room(seed);
    std::vector<FarWatcher> watchers;
    for (const SeatSet seats : {0, 0, 1}) {
        watchers.push_back({{seats}, {random.bits(), max_outage_ticks}, {random.bits(), max_outage_ticks}});
    }
    for (Tick tick = 1; tick <= bad_ticks + 90; ++tick) {
        const bool is_mended = tick > bad_ticks;
        room.toy.events_per_tick = !is_mended && random.chance(0.2) ? 1 + random.below(2) : 0;
        room.step();
        for (FarWatcher& watcher : watchers) {
            watcher.truths[tick] = room.truth(watcher.seats);
            watcher.down.send(room.snapshot_for(watcher), tick, is_mended);
            for (const pb::Snapshot& snapshot : watcher.down.arrivals(tick)) {
                const bool is_newest = snapshot.tick() > watcher.playback.newest_tick();
                watcher.playback.receive(snapshot, room.now());
                // One that was overtaken may be refused or forgotten at once, but is never wrong.
                if (is_newest || watcher.playback.view_at(snapshot.tick()) != nullptr) {
                    RC_ASSERT(watcher.holds(snapshot.tick(), watcher.truths[snapshot.tick()]));
                }
            }
            watcher.up.send(watcher.playback.newest_tick(), tick, is_mended);
            for (const Tick acked : watcher.up.arrivals(tick)) watcher.viewer.acknowledge(acked);

            const double drawn_before = watcher.drawn_tick;
            watcher.draw(room.now());
            RC_ASSERT(watcher.drawn_tick >= drawn_before);
            if (!watcher.played.empty()) RC_ASSERT(watcher.played.back().tick <= watcher.drawn_tick);
        }
    }
    for (const FarWatcher& watcher : watchers) {
        RC_ASSERT(watcher.drawn_tick > bad_ticks);
        const auto repeat = std::ranges::adjacent_find(watcher.played, std::greater_equal(), &Event::subject);
        RC_ASSERT(repeat == watcher.played.end());
    }
    return std::ranges::all_of(
        watchers, [&room](const Watcher& watcher) { return watcher.played == room.toy.history; });
}

TEST_CASE("under loss, duplication and reordering, every view is exact and each event plays once") {
    check_property([](std::uint64_t seed) { RC_ASSERT(play_over_bad_links(seed, ticks_per_second)); }, 60);
}

TEST_CASE("through outages that outlast the baseline, every view is exact and no event plays twice") {
    check_property([](std::uint64_t seed) { play_over_bad_links(seed, 2 * max_baseline_age); }, 40);
}

TEST_CASE_FIXTURE(Broadcast, "a snapshot builds on the last acknowledged one, until that is too old") {
    Watcher watcher;
    deliver(next_for(watcher), watcher);
    watcher.viewer.acknowledge(999);
    for (Tick age = 1; age <= max_baseline_age; ++age) REQUIRE(next_for(watcher).baseline_age() == age);

    const pb::Snapshot whole = next_for(watcher);
    CHECK(whole.baseline_age() == 0);
    deliver(whole, watcher);
    CHECK(watcher.holds(toy.tick, truth()));
}

TEST_CASE("up to a lag of 16 ticks, every snapshot builds on the newest acknowledged view") {
    Broadcast room;
    Watcher watcher;
    for (Tick tick = 1; tick <= 200; ++tick) {
        if (tick > 16) watcher.viewer.acknowledge(tick - 16);
        REQUIRE(room.next_for(watcher).baseline_age() == (tick > 16 ? 16 : 0));
    }
}

TEST_CASE("however slowly a client acknowledges, it makes the server hold at most 32 views") {
    for (const Tick lag : {17, 30, 60, 110, 120, 500}) {
        CAPTURE(lag);
        Broadcast room;
        Watcher watcher;
        for (Tick tick = 1; tick <= 400; ++tick) {
            if (tick > lag) watcher.viewer.acknowledge(tick - lag);
            const Tick age = room.next_for(watcher).baseline_age();
            REQUIRE(watcher.viewer.views_held() <= 32);
            if (tick <= lag || lag > 110) continue;
            REQUIRE(watcher.viewer.acknowledged() == tick - lag);
            REQUIRE(age >= lag);
            REQUIRE(age < lag + 8);
        }
    }
}

TEST_CASE_FIXTURE(Broadcast, "an event repeats until it is acknowledged, and a latecomer gets no old ones") {
    toy.events_per_tick = 1;
    Watcher early;
    CHECK(next_for(early).events_size() == 6);
    const pb::Snapshot second = next_for(early);
    CHECK(second.events_size() == 12);
    deliver(second, early);
    CHECK(next_for(early).events_size() == 6);

    Watcher late{.viewer = Viewer(toy.tick)};
    CHECK(next_for(late).events_size() == 6);
}

TEST_CASE_FIXTURE(Broadcast,
                  "a crowded match never passes the datagram limit, and catches up when it calms") {
    toy.dots = 600;
    toy.events_per_tick = 150;
    Watcher watcher;
    for (int count = 1; count <= 60; ++count) {
        pb::Snapshot snapshot = next_for(watcher);
        snapshot.set_applied_input(~0U);
        snapshot.set_input_early_ms(~0U);
        CHECK(snapshot.ByteSizeLong() + sealing_bytes <= max_unsplit_bytes);
        if (count % 3 == 0) deliver(snapshot, watcher);
    }
    CHECK_FALSE(watcher.holds(toy.tick, truth()));

    toy.restlessness = 0;
    toy.events_per_tick = 0;
    for (int count = 0; count < 10; ++count) deliver(next_for(watcher), watcher);
    CHECK(watcher.holds(toy.tick, truth()));
}

TEST_CASE_FIXTURE(Broadcast, "playback refuses a repeat, another match, a missing baseline and bad words") {
    Watcher watcher;
    const pb::Snapshot good = next_for(watcher);
    std::vector<pb::Snapshot> bad(5, good);
    bad[0].set_match(match_number + 1);
    bad[1].set_baseline_age(1);
    bad[2].add_changes(1000);
    bad[3].add_events(0);
    bad[4].Clear();
    for (const pb::Snapshot& snapshot : bad) CHECK_FALSE(watcher.playback.receive(snapshot, now()));
    CHECK(watcher.playback.receive(good, now()));
    CHECK_FALSE(watcher.playback.receive(good, now()));
}

TEST_CASE_FIXTURE(Broadcast, "the picture does not step back when the first snapshot was overtaken") {
    Watcher watcher;
    const pb::Snapshot first = next_for(watcher);
    deliver(next_for(watcher), watcher);
    watcher.draw(now());
    REQUIRE(watcher.drawn_tick == 2);

    deliver(first, watcher);
    watcher.draw(now() + 1ms);
    CHECK(watcher.drawn_tick == 2);
}

}  // namespace
}  // namespace periapsis
