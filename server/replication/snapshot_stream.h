// Turns a match's views into snapshots: each a delta from the last that its viewer acknowledged.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/prefetch.h"
#include "common/view/delta.h"
#include "server/games/match.h"

namespace periapsis {

// A view exactly as a client holds it, once it has decoded the snapshot of that tick.
struct Frame {
    Tick tick = 0;
    View view;
    Backlog backlog;
};

using FramePtr = std::shared_ptr<const Frame>;

// What one connection has been sent.
class Viewer {
public:
    Viewer() = default;
    // The viewer gets no event from this tick or earlier.
    explicit Viewer(Tick joined) : events_after_(joined) {}

    // Only a tick that it was sent, and whose view has been kept, becomes its baseline.
    void acknowledge(Tick tick);
    void prefetch() const { prefetch_memory(unacknowledged_); }
    // The newest acknowledged tick, or 0.
    Tick acknowledged() const { return acknowledged_; }
    std::size_t views_held() const { return unacknowledged_.size() + (baseline_ ? 1 : 0); }

private:
    friend class SnapshotStream;

    Tick events_after_ = 0;
    Tick newest_sent_ = 0;
    Tick acknowledged_ = 0;
    // The viewpoint of the newest snapshot sent.
    SeatSet viewpoint_ = 0;
    FramePtr baseline_;
    std::vector<FramePtr> unacknowledged_;
};

class SnapshotStream {
public:
    SnapshotStream(const Schema& schema, std::uint32_t match_number);

    // The match appends to these.
    std::vector<Event>& events() { return events_; }
    void prefetch(const Viewer& typical) const;
    void begin_tick(Tick tick);
    Tick tick() const { return tick_; }

    // A pb::Snapshot that leaves room for the connection's own fields, and is valid until the next call.
    // Viewers with the same viewpoint and baseline share the work.
    std::string_view body_for(Viewer& viewer, const Match& match, SeatSet seats);

private:
    struct Body {
        const Frame* target = nullptr;
        const Frame* baseline = nullptr;
        Tick events_after = 0;
        FramePtr result;
        std::string bytes;
    };

    std::shared_ptr<Frame> fresh_frame();
    const FramePtr& frame_for(const Match& match, SeatSet viewpoint);
    void encode(const FramePtr& target, Body& body);

    const Schema& schema_;
    std::uint32_t match_number_;
    Tick tick_ = 0;
    Frame nothing_;
    std::vector<Event> events_;
    // A frame that only the pool holds is used again, so a steady tick allocates nothing.
    std::vector<std::shared_ptr<Frame>> pool_;
    std::vector<std::pair<SeatSet, FramePtr>> frames_this_tick_;
    // Only the first `bodies_this_tick_` are current.
    std::vector<Body> bodies_;
    std::size_t bodies_this_tick_ = 0;
};

}  // namespace periapsis
