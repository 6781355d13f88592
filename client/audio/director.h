// Decides which music and effects play, from what the screens report in each frame.
#pragma once

#include <algorithm>
#include <map>
#include <optional>

#include "client/audio/mixer.h"
#include "client/net/playback.h"

namespace periapsis::audio {

// What a game is given to choose the sounds of one frame.
struct CueInput {
    const Picture& picture;
    // The previous frame's view.
    const View& before;
    // Empty for a spectator.
    std::span<const int> my_seats;

    bool is_mine(Cell seat) const { return std::ranges::find(my_seats, seat) != my_seats.end(); }
};

struct CueOutput {
    // The first round, wave or turn has begun, so the music plays.
    bool has_begun = false;
    bool has_alarm = false;
    std::vector<Cue> cues;
};

// The pan for a sound `x` to the right of the screen's middle. It never goes fully to one side.
inline double pan_at(double x, double screen_width) {
    return 0.6 * std::clamp(2 * x / std::max(screen_width, 1.0), -1.0, 1.0);
}

using CueFunction = CueOutput (*)(const CueInput&);

class Director {
public:
    // `find_cues` returns null for a match that is to be silent.
    explicit Director(CueFunction (*find_cues)(const MatchInfo&)) : find_cues_(find_cues) {}

    // In each frame, call whichever of these three apply. With none, the menu's music plays.
    void preroll(int seconds_left);
    void match(const Picture& picture, std::span<const int> my_seats, bool is_paused);
    void results(bool has_won) { frame_.music = has_won ? Music::won : Music::lost; }
    void click() { frame_.cues.push_back({&sfx::click}); }
    void chime() { frame_.cues.push_back({&sfx::chime}); }

    // Returns what the mixer is to play. The caller fills in the volumes.
    MixerInput end_frame(TimePoint now);

private:
    void throttle(TimePoint now);

    CueFunction (*find_cues_)(const MatchInfo&);
    MixerInput frame_{.music = Music::menu};
    Music last_music_ = Music::none;
    std::uint32_t music_serial_ = 0;
    std::optional<int> preroll_seconds_;
    std::optional<int> last_preroll_seconds_;

    bool is_in_match_ = false;
    std::shared_ptr<const MatchInfo> match_;
    CueFunction cues_ = nullptr;
    View last_view_;
    double last_tick_ = 0;
    // The earliest time at which each effect may play again.
    std::map<const Effect*, TimePoint> free_at_;
};

}  // namespace periapsis::audio
