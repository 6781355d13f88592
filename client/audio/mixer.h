// Plays the music and the effects together, and keeps their sum from clipping.
#pragma once

#include "client/audio/orders.h"

namespace periapsis::audio {

// No sample passes this share of full scale.
constexpr float ceiling = 0.85F;

class Mixer {
public:
    Mixer();
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;

    void obey(const Orders& orders);
    void render(std::span<Stereo> samples);

    std::uint32_t track() const { return track_; }

private:
    // A player behind a fader. It stands still while the fader is down.
    struct Deck {
        Player player;
        float level = 0;
    };

    void keep_decks_loaded();
    void add_deck(Deck& deck, double wanted_level, std::span<Stereo> samples);
    void add_echo(std::span<Stereo> samples);
    void limit(std::span<Stereo> samples);

    std::vector<Score> effect_scores_;
    std::vector<Score> track_scores_;
    Score menu_score_;
    Score won_score_;
    Score lost_score_;

    Orders orders_;
    std::uint32_t track_ = 0;
    Deck menu_;
    Deck match_;
    Deck fanfare_;
    Deck alarm_;
    // The oldest first.
    std::vector<Player> effects_;

    std::vector<Stereo> scratch_;
    std::vector<Stereo> echo_;
    std::size_t echo_at_ = 0;
    float limiter_gain_ = 1;
};

}  // namespace periapsis::audio
