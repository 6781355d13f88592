// A replay and a place in it, giving the same pictures that a live match does.
#pragma once

#include "client/net/playback.h"
#include "common/replay/reader.h"

namespace periapsis {

// advance() and seek() throw a ReplayError at damaged data, keeping the last picture. Seeking still works.
class ReplayCursor {
public:
    explicit ReplayCursor(ReplayReader reader);

    // In ticks, from 0 to length().
    double position() const { return position_; }
    double length() const { return reader_.last_moment(); }
    const Picture& picture() const { return picture_; }
    const Roster& roster() const { return roster_; }

    // Moves forward, and puts the events that were passed into the picture.
    void advance(double ticks);
    // Jumps, without reporting the events that were passed.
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
