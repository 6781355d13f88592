// The samples that come out of the mixer.
#include "client/audio/mixer.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "client/audio/music.h"

namespace periapsis::audio {
namespace {

using Samples = std::vector<Stereo>;

constexpr std::size_t block_samples = sample_rate_hz / 20;

Samples record(Mixer& mixer, const MixerInput& input, int seconds) {
    mixer.apply(input);
    Samples samples(seconds * sample_rate_hz);
    for (std::size_t at = 0; at < samples.size(); at += block_samples)
        mixer.render(std::span(samples).subspan(at, block_samples));
    return samples;
}

Samples record(const MixerInput& input, int seconds) {
    Mixer mixer;
    return record(mixer, input, seconds);
}

float peak_of(const Samples& samples) {
    float peak = 0;
    for (const Stereo& sample : samples)
        peak = std::max({peak, std::abs(sample.left), std::abs(sample.right)});
    return peak;
}

double rms_of(std::span<const Stereo> samples) {
    double sum = 0;
    for (const Stereo& sample : samples) sum += sample.left * sample.left + sample.right * sample.right;
    return std::sqrt(sum / static_cast<double>(2 * samples.size()));
}

double loudest_rms_of(const Samples& samples) {
    double loudest = 0;
    for (std::size_t at = 0; at < samples.size(); at += block_samples)
        loudest = std::max(loudest, rms_of(std::span(samples).subspan(at, block_samples)));
    return loudest;
}

MixerInput playing(std::uint32_t track) {
    return {.music = Music::match, .music_serial = 1, .track = track, .music_volume = 1};
}

MixerInput pile_up(double volume) {
    MixerInput input{.music = Music::won,
                     .music_serial = 1,
                     .has_alarm = true,
                     .music_volume = volume,
                     .effects_volume = volume};
    for (const Effect* effect : Effect::all()) input.cues.push_back({effect, 1, -1});
    input.cues.insert(input.cues.end(), 12, {&sfx::blast, 1, -1});
    return input;
}

TEST_CASE("everything at once reaches the ceiling, and does not pass it") {
    CHECK(peak_of(record(pile_up(1), 2)) == doctest::Approx(ceiling));
}

TEST_CASE("volume 0 is silent") {
    CHECK(peak_of(record(pile_up(0), 1)) == 0);
}

TEST_CASE("effects stand 6 dB above every track, but for the small and frequent ones") {
    double music = 0;
    for (std::uint32_t track = 0; track < match_track_count; ++track)
        music = std::max(music, rms_of(record(playing(track), 25)));
    CHECK(music > 0.01);
    const std::set small{&sfx::click, &sfx::gun, &sfx::hit};
    // The stock effects, and those of the three first games.
    REQUIRE(Effect::all().size() >= 32);
    for (std::size_t number = 0; number < Effect::all().size(); ++number) {
        CAPTURE(number);
        const Effect* effect = Effect::all()[number];
        const double loudness = loudest_rms_of(record({.effects_volume = 1, .cues = {{effect}}}, 1));
        CHECK(loudness > (small.contains(effect) ? 1 : 2) * music);
    }
}

TEST_CASE("no two tracks share a key, a tempo, a beat or a tune") {
    for (std::size_t a = 0; a < match_songs.size(); ++a) {
        CHECK(match_songs[a].verse.tune.size() == 32);
        CHECK(match_songs[a].chorus.tune.size() == 32);
        for (std::size_t b = 0; b < a; ++b) {
            CHECK(match_songs[a].key % 12 != match_songs[b].key % 12);
            CHECK(match_songs[a].beats_per_minute != match_songs[b].beats_per_minute);
            CHECK(match_songs[a].drums != match_songs[b].drums);
            CHECK(match_songs[a].verse.tune != match_songs[b].verse.tune);
        }
    }
}

TEST_CASE("a track that ends rolls to another") {
    Mixer mixer;
    MixerInput input = playing(5);
    input.stride = 3;
    record(mixer, input, static_cast<int>(compose_track(5).back().at_s));
    CHECK(mixer.track() == 5);
    CHECK(rms_of(record(mixer, input, 3)) > 0.01);
    CHECK(mixer.track() == 1);
}

TEST_CASE("the menu's music resumes where it left off") {
    const MixerInput menu{.music = Music::menu, .music_volume = 1};
    const auto after_a_break_of = [&menu](int seconds) {
        Mixer mixer;
        record(mixer, menu, 2);
        record(mixer, {.music_volume = 1}, seconds);
        return record(mixer, menu, 1);
    };
    CHECK(rms_of(after_a_break_of(3)) == doctest::Approx(rms_of(after_a_break_of(5))).epsilon(1e-6));
    CHECK(rms_of(after_a_break_of(3)) != doctest::Approx(rms_of(record(menu, 1))).epsilon(1e-4));
}

TEST_CASE("a fanfare plays once, and the alarm loops") {
    Mixer mixer;
    const MixerInput lost{.music = Music::lost, .music_serial = 1, .music_volume = 1};
    CHECK(peak_of(record(mixer, lost, 9)) > 0.05);
    CHECK(peak_of(record(mixer, lost, 1)) == 0);
    const MixerInput alarm{.has_alarm = true, .effects_volume = 1};
    record(mixer, alarm, 3);
    CHECK(peak_of(record(mixer, alarm, 1)) > 0.05);
}

}  // namespace
}  // namespace periapsis::audio
