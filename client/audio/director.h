// Turns what the screens say in a frame into the mixer's orders: which music plays, and which effects.
#pragma once

#include <array>
#include <optional>

#include "client/audio/hearing.h"
#include "client/audio/orders.h"

namespace periapsis::audio {

class Director {
public:
    void preroll(int seconds_left);
    void match(const Picture& picture, std::span<const int> my_seats, bool is_paused);
    void results(bool has_won);
    void play(Effect effect) { frame_.cues.push_back({effect}); }

    // The volumes are left to the caller.
    Orders end_frame(TimePoint now);

private:
    using Hear = Heard (*)(const Hearing&);

    // Null for a game that this release cannot read.
    static Hear hear_for(const MatchInfo& match);
    void throttle(TimePoint now);

    Orders frame_{.music = Music::menu};
    Music last_music_ = Music::none;
    std::uint32_t take_ = 0;
    std::optional<int> preroll_seconds_;
    std::optional<int> last_preroll_seconds_;

    bool is_in_match_ = false;
    std::shared_ptr<const MatchInfo> match_;
    Hear hear_ = nullptr;
    View last_view_;
    double last_tick_ = 0;
    std::array<TimePoint, effect_count> free_at_{};
};

}  // namespace periapsis::audio
