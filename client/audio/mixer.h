// Plays the music and the effects together, and keeps their sum from clipping.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "client/audio/effects.h"

namespace periapsis::audio {

enum class Music { none, menu, match, won, lost };

// What one frame asks of the mixer, which runs on the audio thread.
struct MixerInput {
    Music music = Music::none;
    // When this changes, the match's music or the fanfare restarts from its beginning.
    std::uint32_t music_serial = 0;
    // A match starts with `track`, and moves on by `stride` each time that one ends.
    std::uint32_t track = 0;
    std::uint32_t stride = 1;
    bool is_paused = false;
    bool has_alarm = false;
    double music_volume = 0;
    double effects_volume = 0;
    // Cues play once. The other fields hold until the next MixerInput.
    std::vector<Cue> cues;
};

// The limiter keeps every sample within this share of full scale.
constexpr float ceiling = 0.85F;

class Mixer {
public:
    Mixer();
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;

    void apply(const MixerInput& input);
    void render(std::span<Stereo> samples);

    std::uint32_t track() const { return track_; }

private:
    // A Player with a fader. It pauses while the fader is at zero.
    struct Bus {
        Player player;
        float level = 0;
    };

    void restart_finished_loops();
    void add_bus(Bus& bus, double wanted_level, std::span<Stereo> samples);
    void add_echo(std::span<Stereo> samples);
    void limit(std::span<Stereo> samples);

    std::vector<Score> track_scores_;
    Score menu_score_;
    Score won_score_;
    Score lost_score_;

    MixerInput input_;
    std::uint32_t track_ = 0;
    Bus menu_;
    Bus match_;
    Bus fanfare_;
    Bus alarm_;
    // The oldest first.
    std::vector<Player> effects_;

    std::vector<Stereo> scratch_;
    std::vector<Stereo> echo_;
    std::size_t echo_at_ = 0;
    float limiter_gain_ = 1;
};

}  // namespace periapsis::audio
