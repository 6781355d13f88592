// The synthesiser. Every sound, effect or music, is a score of notes, and a player turns one into samples.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace periapsis::audio {

constexpr int sample_rate_hz = 44100;

struct Stereo {
    float left = 0;
    float right = 0;

    bool operator==(const Stereo&) const = default;
};

enum class Wave { sine, triangle, square, saw, organ, bell, noise, hiss };

struct Timbre {
    Wave wave = Wave::sine;
    // The time in which a held note falls to about a third.
    double decay_s = 0.2;
    // The low-pass filter's cutoff.
    double cutoff_hz = 8000;
    // What the cutoff and the pitch have been multiplied by when the note ends.
    double sweep = 1;
    double glide = 1;
    double attack_s = 0.003;
};

struct Note {
    double at_s = 0;
    double length_s = 0;
    double hz = 0;
    double gain = 0;
    Timbre timbre;
    // From -1, the left, to 1.
    double pan = 0;
};

// In order of time.
using Score = std::vector<Note>;

// Converts a MIDI key to a frequency: 69 is the A at 440 Hz, and each step is a semitone.
double hz_of(double key);

class Player {
public:
    Player() = default;
    // The score must outlive the player. `pitch` multiplies every frequency.
    explicit Player(const Score& score, double gain = 1, double pan = 0, double pitch = 1);

    void add_to(std::span<Stereo> samples);
    bool is_done() const { return waiting_.empty() && voices_.empty(); }

private:
    struct Voice {
        void add_to(std::span<Stereo> samples);

        Wave wave = Wave::sine;
        // In samples. It is below zero until the note starts.
        int age = 0;
        int length = 0;
        float attack_rate = 0;
        float release_rate = 0;
        float level = 0;
        float decay = 1;
        double phase = 0;
        double phase_step = 0;
        double glide = 1;
        float filter_gain = 1;
        float sweep = 1;
        float first_pole = 0;
        float second_pole = 0;
        std::uint32_t noise = 1;
        Stereo side;
    };

    Voice voice_of(const Note& note) const;

    std::span<const Note> waiting_;
    std::vector<Voice> voices_;
    std::int64_t position_ = 0;
    double gain_ = 1;
    double pan_ = 0;
    double pitch_ = 1;
};

}  // namespace periapsis::audio
