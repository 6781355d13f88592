#include "client/audio/synth.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace periapsis::audio {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;
constexpr int cycle_steps = 2048;
// Few enough that the highest notes of a tune do not alias.
constexpr int harmonic_count = 14;
constexpr double longest_release_s = 0.12;

using Cycle = std::array<float, cycle_steps>;

double strength_of(Wave wave, int harmonic) {
    const bool is_odd = harmonic % 2 == 1;
    switch (wave) {
        case Wave::triangle: return is_odd ? (harmonic % 4 == 1 ? 0.9 : -0.9) / (harmonic * harmonic) : 0;
        case Wave::square: return is_odd ? 0.9 / harmonic : 0;
        case Wave::saw: return 0.7 / harmonic;
        case Wave::organ: return harmonic <= 4 || harmonic == 8 ? 0.7 / harmonic : 0;
        case Wave::bell: return harmonic == 1 ? 0.9 : harmonic == 4 ? 0.3 : harmonic == 10 ? 0.08 : 0;
        default: return harmonic == 1 ? 1 : 0;
    }
}

const Cycle& cycle_of(Wave wave) {
    static const auto cycles = [] {
        std::array<Cycle, static_cast<int>(Wave::hiss) + 1> made{};
        for (std::size_t index = 0; index < made.size(); ++index) {
            for (int harmonic = 1; harmonic <= harmonic_count; ++harmonic) {
                const double strength = strength_of(static_cast<Wave>(index), harmonic);
                for (int step = 0; strength != 0 && step < cycle_steps; ++step)
                    made[index][step] +=
                        static_cast<float>(strength * std::sin(full_turn * harmonic * step / cycle_steps));
            }
        }
        return made;
    }();
    return cycles[static_cast<int>(wave)];
}

int to_samples(double seconds) {
    return static_cast<int>(std::lround(seconds * sample_rate_hz));
}

double filter_gain_at(double cutoff_hz) {
    return 1 - std::exp(-full_turn * cutoff_hz / sample_rate_hz);
}

}  // namespace

double hz_of(double key) {
    return 440 * std::exp2((key - 69) / 12);
}

Player::Player(const Score& score, double gain, double pan, double pitch)
    : waiting_(score), gain_(gain), pan_(pan), pitch_(pitch) {}

void Player::add_to(std::span<Stereo> samples) {
    const std::int64_t end = position_ + std::ssize(samples);
    for (; !waiting_.empty() && to_samples(waiting_.front().at_s) < end; waiting_ = waiting_.subspan(1))
        voices_.push_back(voice_of(waiting_.front()));
    for (Voice& voice : voices_) voice.add_to(samples);
    std::erase_if(voices_, [](const Voice& voice) { return voice.age >= voice.length; });
    position_ = end;
}

Player::Voice Player::voice_of(const Note& note) const {
    const Timbre& timbre = note.timbre;
    const int length = to_samples(note.length_s);
    const double filter_gain = filter_gain_at(timbre.cutoff_hz);
    const double bearing = (std::clamp(note.pan + pan_, -1.0, 1.0) + 1) * full_turn / 8;
    return {.wave = timbre.wave,
            .age = static_cast<int>(position_ - to_samples(note.at_s)),
            .length = length,
            .attack_rate = static_cast<float>(1 / (timbre.attack_s * sample_rate_hz)),
            .release_rate = static_cast<float>(
                1 / (std::min(note.length_s / 3, longest_release_s + timbre.attack_s) * sample_rate_hz)),
            .level = static_cast<float>(note.gain * gain_),
            .decay = static_cast<float>(std::exp(-1 / (timbre.decay_s * sample_rate_hz))),
            .phase_step = note.hz * pitch_ / sample_rate_hz,
            .glide = std::pow(timbre.glide, 1.0 / length),
            .filter_gain = static_cast<float>(filter_gain),
            .sweep = static_cast<float>(
                std::pow(filter_gain_at(timbre.cutoff_hz * timbre.sweep) / filter_gain, 1.0 / length)),
            .noise = static_cast<std::uint32_t>(to_samples(note.at_s)),
            .side = {static_cast<float>(std::cos(bearing)), static_cast<float>(std::sin(bearing))}};
}

void Player::Voice::add_to(std::span<Stereo> samples) {
    const Cycle& cycle = cycle_of(wave);
    const bool is_noisy = wave == Wave::noise || wave == Wave::hiss;
    for (Stereo& sample : samples) {
        if (++age <= 0) continue;
        if (age >= length) return;
        float raw = 0;
        if (is_noisy) {
            noise = noise * 1664525 + 1013904223;
            raw = static_cast<float>(static_cast<std::int32_t>(noise)) * 0x1p-31F;
        } else {
            raw = cycle[static_cast<int>(phase * cycle_steps) % cycle_steps];
            phase += phase_step;
            if (phase >= 1) phase -= 1;
            phase_step *= glide;
        }
        first_pole += filter_gain * (raw - first_pole);
        second_pole += filter_gain * (first_pole - second_pole);
        filter_gain *= sweep;
        level *= decay;
        const float envelope = std::min(
            {static_cast<float>(age) * attack_rate, static_cast<float>(length - age) * release_rate, 1.0F});
        // Hiss is high-passed noise: the input minus the low-pass filter's output.
        const float value = (wave == Wave::hiss ? raw - first_pole : second_pole) * level * envelope;
        sample.left += value * side.left;
        sample.right += value * side.right;
    }
}

}  // namespace periapsis::audio
