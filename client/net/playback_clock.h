// Decides which moment of the match to draw: as late as the link's jitter and loss allow, at a steady pace.
#pragma once

#include <deque>
#include <optional>

#include "common/base/clock.h"

namespace periapsis {

class PlaybackClock {
public:
    // For each snapshot that is newer than all before it.
    void on_arrival(Tick tick, TimePoint now);

    // In ticks. It never goes back, nor past the newest snapshot. Call it after the first arrival.
    double advance(TimePoint now);

private:
    double lag_s() const;

    Tick newest_ = 0;
    TimePoint newest_at_;
    // For each recent half second: the most that the picture had to trail the server's clock, so as not to
    // run out.
    std::deque<double> needed_lags_s_;
    int arrivals_ = 0;
    // How much of the lag covers jitter and loss; and until when snapshots that were held up may still come.
    double margin_s_ = 0;
    TimePoint settled_at_;
    std::optional<double> position_;
    TimePoint advanced_at_;
};

}  // namespace periapsis
