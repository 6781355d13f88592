#include "client/audio/mixer.h"

#include <algorithm>
#include <cmath>

#include "client/audio/music.h"
#include "common/link/match_info.h"

namespace periapsis::audio {
namespace {

// Low enough that effects are clearly audible over the music when both volumes are equal.
constexpr double music_level = 0.24;
constexpr double fanfare_level = 0.5;
// Starting another effect beyond this many stops the oldest.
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
    for (std::uint32_t track = 0; track < match_track_count; ++track)
        track_scores_.push_back(compose_track(track));
}

void Mixer::apply(const MixerInput& input) {
    if (input.music_serial != input_.music_serial && input.music == Music::match) {
        track_ = input.track % match_track_count;
        match_ = {Player(track_scores_[track_]), static_cast<float>(music_level * input.music_volume)};
    }
    if (input.music_serial != input_.music_serial &&
        (input.music == Music::won || input.music == Music::lost)) {
        fanfare_ = {Player(input.music == Music::won ? won_score_ : lost_score_),
                    static_cast<float>(fanfare_level * input.music_volume)};
    }
    input_ = input;
    if (input.effects_volume <= 0) return effects_.clear();
    for (const Cue& cue : input.cues) {
        if (effects_.size() == max_effects) effects_.erase(effects_.begin());
        effects_.emplace_back(cue.effect->score, cue.gain * input.effects_volume, cue.pan, cue.pitch);
    }
}

void Mixer::render(std::span<Stereo> samples) {
    std::ranges::fill(samples, Stereo{});
    restart_finished_loops();
    const auto volume_of = [this](Music music) {
        return input_.music == music && !input_.is_paused ? input_.music_volume : 0;
    };
    add_bus(menu_, music_level * volume_of(Music::menu), samples);
    add_bus(match_, music_level * volume_of(Music::match), samples);
    add_bus(fanfare_, fanfare_level * (volume_of(Music::won) + volume_of(Music::lost)), samples);
    add_echo(samples);

    add_bus(alarm_, input_.has_alarm ? input_.effects_volume : 0, samples);
    for (Player& effect : effects_) effect.add_to(samples);
    std::erase_if(effects_, [](const Player& effect) { return effect.is_done(); });
    limit(samples);
}

void Mixer::restart_finished_loops() {
    if (menu_.player.is_done()) menu_.player = Player(menu_score_);
    if (alarm_.player.is_done()) alarm_.player = Player(sfx::alarm.score);
    if (input_.music == Music::match && match_.player.is_done()) {
        track_ = (track_ + input_.stride) % match_track_count;
        match_.player = Player(track_scores_[track_]);
    }
}

void Mixer::add_bus(Bus& bus, double wanted_level, std::span<Stereo> samples) {
    const auto wanted = static_cast<float>(wanted_level);
    if (bus.level == 0 && wanted == 0) return;
    scratch_.assign(samples.size(), {});
    bus.player.add_to(scratch_);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        bus.level = std::clamp(wanted, bus.level - fader_step, bus.level + fader_step);
        samples[i].left += scratch_[i].left * bus.level;
        samples[i].right += scratch_[i].right * bus.level;
    }
}

void Mixer::add_echo(std::span<Stereo> samples) {
    const auto echo_of = [this](float value) {
        return input_.music_volume > 0 && std::abs(value) > faintest_echo ? value * echo_share : 0;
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
