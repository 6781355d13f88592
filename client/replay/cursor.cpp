#include "client/replay/cursor.h"

#include <algorithm>

namespace periapsis {

ReplayCursor::ReplayCursor(ReplayReader reader) : reader_(std::move(reader)) {
    picture_.match = std::make_shared<const MatchInfo>(reader_.header().match);
    seek(0);
}

void ReplayCursor::advance(double ticks) {
    picture_.events.clear();
    if (!has_failed_) move_to(std::min(position_ + ticks, length()), true);
}

void ReplayCursor::seek(double position) {
    position = std::clamp(position, 0.0, length());
    picture_.events.clear();
    has_failed_ = true;
    reader_.rewind_to(static_cast<Tick>(position));
    to_moment_ = reader_.read(to_);
    move_to(position, false);
}

void ReplayCursor::move_to(double position, bool keeps_events) {
    has_failed_ = true;
    while (to_moment_ && *to_moment_ <= position) {
        std::swap(from_, to_);
        from_moment_ = *to_moment_;
        if (keeps_events && picture_.events.size() < max_view_events)
            picture_.events.insert(picture_.events.end(), from_.events.begin(), from_.events.end());
        to_moment_ = reader_.read(to_);
    }
    has_failed_ = false;

    const bool blends = to_moment_ && to_.tick > from_.tick && to_.tick - from_.tick <= max_replay_gap;
    const double share = blends ? (position - from_moment_) / (*to_moment_ - from_moment_) : 0;
    interpolate(picture_.match->schema, from_.view, blends ? to_.view : from_.view, share, picture_.view);
    picture_.tick = from_.tick + share * (to_.tick - from_.tick);
    position_ = position;
    roster_ = from_.roster;
}

}  // namespace periapsis
