#include "client/audio/mixer.h"

#include <algorithm>
#include <cmath>

#include "client/audio/music.h"
#include "common/link/match_info.h"

namespace periapsis::audio {
namespace {

// Low enough that the effects stand clear of it when both volumes are the same.
constexpr double music_level = 0.24;
constexpr double fanfare_level = 0.5;
// One more ends the oldest.
constexpr std::size_t max_effects = 24;
constexpr float fader_step = 1 / (0.15F * sample_rate_hz);
constexpr float limiter_recovery = 1 / (0.15F * sample_rate_hz);
constexpr std::size_t echo_samples = sample_rate_hz * 19 / 100;
constexpr float echo_share = 0.22F;
// An echo left to dwindle would reach denormal numbers, which are slow.
constexpr float faintest_echo = 1e-6F;

}  // namespace

Mixer::Mixer()
    : menu_score_(compose_menu()),
      won_score_(compose_fanfare(true)),
      lost_score_(compose_fanfare(false)),
      echo_(echo_samples) {
    for (std::size_t effect = 0; effect < effect_count; ++effect)
        effect_scores_.push_back(compose_effect(static_cast<Effect>(effect)));
    for (std::uint32_t track = 0; track < match_track_count; ++track)
        track_scores_.push_back(compose_track(track));
}

void Mixer::obey(const Orders& orders) {
    if (orders.take != orders_.take && orders.music == Music::match) {
        track_ = orders.track % match_track_count;
        match_ = {Player(track_scores_[track_]), static_cast<float>(music_level * orders.music_volume)};
    }
    if (orders.take != orders_.take && (orders.music == Music::won || orders.music == Music::lost)) {
        fanfare_ = {Player(orders.music == Music::won ? won_score_ : lost_score_),
                    static_cast<float>(fanfare_level * orders.music_volume)};
    }
    orders_ = orders;
    if (orders.effects_volume <= 0) return effects_.clear();
    for (const Cue& cue : orders.cues) {
        if (effects_.size() == max_effects) effects_.erase(effects_.begin());
        effects_.emplace_back(effect_scores_[static_cast<int>(cue.effect)], cue.gain * orders.effects_volume,
                              cue.pan, cue.pitch);
    }
}

void Mixer::render(std::span<Stereo> samples) {
    std::ranges::fill(samples, Stereo{});
    keep_decks_loaded();
    const auto volume_of = [this](Music music) {
        return orders_.music == music && !orders_.is_paused ? orders_.music_volume : 0;
    };
    add_deck(menu_, music_level * volume_of(Music::menu), samples);
    add_deck(match_, music_level * volume_of(Music::match), samples);
    add_deck(fanfare_, fanfare_level * (volume_of(Music::won) + volume_of(Music::lost)), samples);
    add_echo(samples);

    add_deck(alarm_, orders_.has_alarm ? orders_.effects_volume : 0, samples);
    for (Player& effect : effects_) effect.add_to(samples);
    std::erase_if(effects_, [](const Player& effect) { return effect.is_done(); });
    limit(samples);
}

void Mixer::keep_decks_loaded() {
    if (menu_.player.is_done()) menu_.player = Player(menu_score_);
    if (alarm_.player.is_done()) alarm_.player = Player(effect_scores_[static_cast<int>(Effect::alarm)]);
    if (orders_.music == Music::match && match_.player.is_done()) {
        track_ = (track_ + orders_.stride) % match_track_count;
        match_.player = Player(track_scores_[track_]);
    }
}

void Mixer::add_deck(Deck& deck, double wanted_level, std::span<Stereo> samples) {
    const auto wanted = static_cast<float>(wanted_level);
    if (deck.level == 0 && wanted == 0) return;
    scratch_.assign(samples.size(), {});
    deck.player.add_to(scratch_);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        deck.level = std::clamp(wanted, deck.level - fader_step, deck.level + fader_step);
        samples[i].left += scratch_[i].left * deck.level;
        samples[i].right += scratch_[i].right * deck.level;
    }
}

void Mixer::add_echo(std::span<Stereo> samples) {
    const auto echo_of = [this](float value) {
        return orders_.music_volume > 0 && std::abs(value) > faintest_echo ? value * echo_share : 0;
    };
    for (Stereo& sample : samples) {
        Stereo& earlier = echo_[echo_at_];
        sample.left += echo_of(earlier.right);
        sample.right += echo_of(earlier.left);
        earlier = sample;
        echo_at_ = (echo_at_ + 1) % echo_samples;
    }
}

void Mixer::limit(std::span<Stereo> samples) {
    for (Stereo& sample : samples) {
        const float peak = std::max(std::abs(sample.left), std::abs(sample.right));
        limiter_gain_ += (1 - limiter_gain_) * limiter_recovery;
        if (peak * limiter_gain_ > ceiling) limiter_gain_ = ceiling / peak;
        sample.left *= limiter_gain_;
        sample.right *= limiter_gain_;
    }
}

}  // namespace periapsis::audio
