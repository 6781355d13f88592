// Decodes one match's snapshots, buffers the recent ones, and interpolates the picture to draw.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "client/net/playback_clock.h"
#include "common/link/match_info.h"
#include "common/view/delta.h"

namespace periapsis {

namespace pb {
class Snapshot;
}

// The quality of the connection, as shown to the player.
struct LinkQuality {
    Duration round_trip{};
    // The rest cover the last few seconds of a match, and are zero outside one.
    // The share of snapshots that never came.
    double loss = 0;
    // How much their arrivals vary.
    Duration jitter{};
    // How far the picture is behind the newest snapshot.
    Duration buffer{};
};

// The match at one moment, interpolated between two snapshots.
struct Picture {
    std::shared_ptr<const MatchInfo> match;
    double tick = 0;
    View view;
    // The events that have become due since the previous picture.
    std::vector<Event> events;
    // Whether the picture advanced, between two snapshots at most six ticks apart.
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
        // The events that no earlier snapshot carried.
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
    // Fills in every field but the round trip.
    LinkQuality link_quality(TimePoint now) const;

private:
    struct Received {
        Tick tick = 0;
        std::uint32_t applied_input = 0;
        View view;
        // For a partial snapshot: the view to draw, and for each row reused from an earlier one, the tick
        // that it dates from.
        std::optional<View> patched;
        Backlog stale_since;

        const View& shown() const { return patched ? *patched : view; }
    };

    struct Arrival {
        Tick tick = 0;
        TimePoint at;
    };

    static void patch(Received& partial, const View& baseline, const Received& before);
    void forget_old(Tick baseline);

    std::shared_ptr<const MatchInfo> match_;
    View empty_view_;
    // In order of tick.
    std::deque<Received> received_;
    // A discarded view, reused to avoid allocating for each snapshot.
    View scratch_view_;
    std::vector<Event> events_;
    // The last few seconds' arrivals, in order, for link_quality().
    std::deque<Arrival> arrivals_;
    PlaybackClock clock_;
    double drawn_tick_ = 0;
};

}  // namespace periapsis
