// One match as it reaches a client: decodes snapshots, keeps the recent ones, and gives the picture for a
// moment.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "client/net/link_quality.h"
#include "client/net/playback_clock.h"
#include "common/link/match_info.h"
#include "common/view/delta.h"

namespace periapsis {

namespace pb {
class Snapshot;
}

struct Picture {
    std::shared_ptr<const MatchInfo> match;
    double tick = 0;
    View view;
    // Those that the picture has reached since the last one.
    std::vector<Event> events;
    // It moved on, between two snapshots at most six ticks apart.
    bool is_smooth = false;
    // The newest of our inputs that it shows the effect of.
    std::uint32_t applied_input = 0;
};

class Playback {
public:
    // A snapshot that is newer than all before it, as it will be drawn.
    struct Newest {
        const MatchInfo& match;
        Tick tick = 0;
        const View& view;
        // Those that no earlier snapshot brought.
        std::span<const Event> events;
        // Some of its rows are out of date.
        bool is_partial = false;
        TimePoint arrived_at;
    };

    explicit Playback(MatchInfo match);

    // False if it is malformed or a repeat, or its baseline is gone.
    bool receive(const pb::Snapshot& snapshot, TimePoint now,
                 const std::function<void(const Newest&)>& on_newest = {});
    // What to acknowledge; 0 before the first snapshot.
    Tick newest_tick() const { return received_.empty() ? 0 : received_.back().tick; }
    // Exactly as it was decoded; null if it is not held.
    const View* view_at(Tick tick) const;

    // False before the first snapshot.
    bool draw(TimePoint now, Picture& picture);
    // All but the round trip.
    LinkQuality link_quality(TimePoint now) const;

private:
    struct Received {
        Tick tick = 0;
        std::uint32_t applied_input = 0;
        View view;
        // If it was partial: what to draw, and for each row taken from an earlier picture, the tick that it
        // is from.
        std::optional<View> patched;
        Backlog borrowed;

        const View& shown() const { return patched ? *patched : view; }
    };

    struct Arrival {
        Tick tick = 0;
        TimePoint at;
    };

    static void patch(Received& partial, const View& baseline, const Received& before);
    void forget_old(Tick baseline);

    std::shared_ptr<const MatchInfo> match_;
    View nothing_;
    // In order of tick.
    std::deque<Received> received_;
    // A forgotten view, kept for its memory.
    View spare_;
    std::vector<Event> events_;
    // Of the last few seconds, in the order that they came.
    std::deque<Arrival> arrivals_;
    PlaybackClock clock_;
    double drawn_tick_ = 0;
};

}  // namespace periapsis
