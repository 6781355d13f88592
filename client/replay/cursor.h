// A replay and a place in it, giving the same pictures that a live match does.
#pragma once

#include "client/net/playback.h"
#include "common/replay/reader.h"

namespace periapsis {

// Whatever moves it throws a ReplayError on meeting damage. The last good picture then stays, and it can
// still seek elsewhere.
class ReplayCursor {
public:
    explicit ReplayCursor(ReplayReader reader);

    // In ticks, from 0 to length().
    double position() const { return position_; }
    double length() const { return reader_.last_moment(); }
    const Picture& picture() const { return picture_; }
    const Roster& roster() const { return roster_; }

    // The picture gets the events on the way.
    void advance(double ticks);
    // The picture gets no events.
    void seek(double position);

private:
    void move_to(double position, bool keeps_events);

    ReplayReader reader_;
    double position_ = 0;
    // The frames on either side of the position. There is no second at the end.
    ReplayFrame from_;
    ReplayFrame to_;
    Tick from_moment_ = 0;
    std::optional<Tick> to_moment_;
    bool has_failed_ = false;
    Picture picture_;
    Roster roster_;
};

}  // namespace periapsis
