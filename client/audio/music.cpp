#include "client/audio/music.h"

#include <algorithm>

namespace periapsis::audio {
namespace {

constexpr int bars_per_section = 8;

struct Section {
    bool is_chorus = false;
    bool has_tune = true;
    bool has_beat = true;
};

struct Bar {
    const Song& song;
    double at_s;
    double length_s;
    int chord;

    double hz(int step, int octave) const {
        // Two octaves up, so that the division rounds the same way for a root below the key note.
        const int degree = chord + step + 14;
        const int key = song.key + song.scale[degree % 7] + 12 * (degree / 7 - 2 + octave);
        return hz_of(key);
    }
};

// Adds the notes of `line`, each with the gain, timbre and pan of `model`.
void add_line(Score& score, const Bar& bar, std::string_view line, int octave, Note model) {
    const double step_s = bar.length_s / static_cast<double>(line.size());
    for (std::size_t step = 0; step < line.size(); ++step) {
        if (line[step] == '-' || line[step] == '.') continue;
        const std::size_t end = std::min(line.find_first_not_of('-', step + 1), line.size());
        model.at_s = bar.at_s + static_cast<double>(step) * step_s;
        model.length_s = static_cast<double>(end - step) * step_s;
        model.hz = bar.hz(line[step] - '0', octave);
        score.push_back(model);
    }
}

void add_drums(Score& score, const Bar& bar, std::string_view line) {
    for (std::size_t step = 0; step < line.size(); ++step) {
        const double at_s =
            bar.at_s + bar.length_s * static_cast<double>(step) / static_cast<double>(line.size());
        if (line[step] == 'k') score.push_back({at_s, 0.16, 135, 0.6, {Wave::sine, 0.08, 3000, 1, 0.28}});
        if (line[step] == 'h') score.push_back({at_s, 0.06, 0, 0.2, {Wave::hiss, 0.02, 5000}, 0.3});
        if (line[step] != 's') continue;
        score.push_back({at_s, 0.18, 0, 0.42, {Wave::noise, 0.055, 6000, 0.6}});
        score.push_back({at_s, 0.1, 200, 0.25, {Wave::triangle, 0.04, 3000, 1, 0.7}});
    }
}

void add_chord(Score& score, const Bar& bar) {
    const Timbre pad{bar.song.pad, 6, 900, 1.4, 1, bar.length_s / 6};
    for (const int step : {0, 2, 4}) {
        // Two slightly detuned notes, panned apart, widen the sound.
        for (const double side : {-0.7, 0.7})
            score.push_back({bar.at_s, bar.length_s, bar.hz(step, 0) * (1 + side * 0.003), 0.06, pad, side});
    }
}

Score arrange(const Song& song, std::initializer_list<Section> sections) {
    Score score;
    const double bar_s = 4 * 60 / song.beats_per_minute;
    int bars = 0;
    for (const Section& section : sections) {
        const Theme& theme = section.is_chorus ? song.chorus : song.verse;
        for (int number = 0; number < bars_per_section; ++number) {
            const Bar bar{song, bar_s * bars++, bar_s, theme.chords[number % 4]};
            add_chord(score, bar);
            add_line(score, bar, song.arpeggio, 0,
                     {.gain = 0.2, .timbre = song.pluck, .pan = number % 2 == 0 ? -0.4 : 0.4});
            if (section.has_tune)
                add_line(score, bar, theme.tune.substr(number % 4 * 8, 8), 1,
                         {.gain = 0.25, .timbre = song.lead});
            if (section.has_beat)
                add_line(score, bar, song.bass_line, -2, {.gain = 0.33, .timbre = song.bass});
            const bool has_fill = number == bars_per_section - 1 && song.drums.front() != '.';
            if (section.has_beat || has_fill)
                add_drums(score, bar, has_fill ? "k.h.s.h.k.s.s.ss" : song.drums);
        }
    }
    std::ranges::stable_sort(score, {}, &Note::at_s);
    return score;
}

}  // namespace

Score compose_menu() {
    return arrange(menu_song, {{.has_tune = false}, {}, {.is_chorus = true}});
}

Score compose_track(std::uint32_t track) {
    return arrange(
        match_songs.at(track),
        {{.has_tune = false}, {}, {.is_chorus = true}, {.has_beat = false}, {}, {.is_chorus = true}});
}

Score compose_fanfare(bool has_won) {
    struct Phrase {
        int chord;
        std::string_view tune;
        std::string_view drums;
    };
    constexpr std::array<Phrase, 3> won{{{0, "0.004-2-4-7-----", "k.sss...k.k.s..."},
                                         {4, "0-.01-2-0--1--2-", "k...s...k.s.ssss"},
                                         {7, "0---------------", "k..............."}}};
    constexpr std::array<Phrase, 3> lost{
        {{3, "4--32-0-", "k......."}, {4, "2--10---", "k......."}, {0, "0-------", "k......."}}};
    const Song song{.key = has_won ? 60 : 57, .scale = has_won ? major : minor};
    const Timbre horn{has_won ? Wave::saw : Wave::triangle, 1.4, 1800, has_won ? 2 : 0.5, 1, 0.02};
    const double bar_s = has_won ? 1.6 : 2;

    Score score;
    int bars = 0;
    for (const Phrase& phrase : has_won ? won : lost) {
        const Bar bar{song, bar_s * bars++, bar_s, phrase.chord};
        add_chord(score, bar);
        add_line(score, bar, phrase.tune, has_won ? 1 : 0, {.gain = 0.5, .timbre = horn});
        add_line(score, bar, "0", -2, {.gain = 0.35, .timbre = {Wave::organ, 1.2, 700}});
        add_drums(score, bar, phrase.drums);
    }
    std::ranges::stable_sort(score, {}, &Note::at_s);
    return score;
}

}  // namespace periapsis::audio
