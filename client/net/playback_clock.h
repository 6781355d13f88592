// Picks the tick to draw: as recent as the link's jitter and loss allow, and advancing steadily.
#pragma once

#include <deque>
#include <optional>

#include "common/base/clock.h"

namespace periapsis {

class PlaybackClock {
public:
    // Call for each snapshot that is newer than all before it.
    void on_arrival(Tick tick, TimePoint now);

    // The tick to draw. It never goes back or passes the newest snapshot. Call on_arrival() first.
    double advance(TimePoint now);

private:
    double lag_s() const;

    Tick newest_ = 0;
    TimePoint newest_at_;
    // For each recent half second, the lag behind the server that the picture needed to never stall.
    std::deque<double> needed_lags_s_;
    int arrivals_ = 0;
    // How much of the lag covers jitter and loss; and until when snapshots that were held up may still come.
    double margin_s_ = 0;
    TimePoint settled_at_;
    std::optional<double> position_;
    TimePoint advanced_at_;
};

}  // namespace periapsis
