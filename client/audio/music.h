// The music: the notation of each song, and the functions that arrange one into a score.
#pragma once

#include <array>
#include <string_view>

#include "client/audio/synth.h"
#include "common/link/match_info.h"

namespace periapsis::audio {

// Semitones above the key note.
using Scale = std::array<int, 7>;

// In a line, a digit is a note, that many steps of the scale above the root of the bar's chord. '-' holds it,
// and '.' is a rest. Drums are 'k' for the kick, 's' for the snare and 'h' for the hi-hat.
struct Theme {
    // A root for each of four bars, in steps of the scale.
    std::array<int, 4> chords;
    // Four bars, of eight steps each.
    std::string_view tune;
};

struct Song {
    double beats_per_minute = 0;
    int key = 0;
    Scale scale;
    Theme verse;
    Theme chorus;
    // One bar, of sixteen steps.
    std::string_view drums;
    std::string_view bass_line;
    std::string_view arpeggio;
    Timbre lead;
    Timbre bass;
    Timbre pluck;
    Wave pad = Wave::saw;
};

constexpr Scale major{0, 2, 4, 5, 7, 9, 11};
constexpr Scale minor{0, 2, 3, 5, 7, 8, 10};
constexpr Scale dorian{0, 2, 3, 5, 7, 9, 10};
constexpr Scale lydian{0, 2, 4, 6, 7, 9, 11};
constexpr Scale mixolydian{0, 2, 4, 5, 7, 9, 10};

constexpr Song menu_song{.beats_per_minute = 76,
                         .key = 60,
                         .scale = major,
                         .verse = {{-2, -4, 0, -3}, "4---2---4-----6-4---2---1---0---"},
                         .chorus = {{-4, 0, 1, -2}, "7---6-4-2-------2---4-6-4-------"},
                         .drums = "................",
                         .bass_line = "0---------------",
                         .arpeggio = "0-4-7-8-9-7-4-2-",
                         .lead = {Wave::sine, 1.2, 3000, 1, 1, 0.05},
                         .bass = {Wave::triangle, 3, 500, 1, 1, 0.08},
                         .pluck = {Wave::bell, 0.35, 2200},
                         .pad = Wave::organ};

constexpr std::array<Song, match_track_count> match_songs{{
    // A night drive in A minor.
    {.beats_per_minute = 118,
     .key = 57,
     .scale = minor,
     .verse = {{0, -2, 2, -1}, "4--2-4-77--4--2.2--0-2-44---2-1-"},
     .chorus = {{-2, -1, 0, 0}, "7-7-9-7-7--4--7-7-6-4-2-4-----.."},
     .drums = "k.h.s.h.k.h.s.hh",
     .bass_line = "0-0-0-7-0-0-0-7-",
     .arpeggio = "0247024702470242",
     .lead = {Wave::saw, 0.9, 2600, 0.6, 1, 0.015},
     .bass = {Wave::saw, 0.25, 900, 0.3},
     .pluck = {Wave::square, 0.08, 2200, 0.4},
     .pad = Wave::saw},
    // An arcade tune in C major.
    {.beats_per_minute = 144,
     .key = 60,
     .scale = major,
     .verse = {{0, -3, -2, -4}, "0.2.4-2.4.7.4-2.2.4.7-4.7-6-4-.."},
     .chorus = {{3, 4, 2, 5}, "4-420-2-2-210---2-420-2-0---...."},
     .drums = "k.hks.h.k.k.s.h.",
     .bass_line = "0-7-0-7-0-7-4-7-",
     .arpeggio = "..4...7...4..7.4",
     .lead = {Wave::square, 0.35, 3500},
     .bass = {Wave::triangle, 0.3, 2500},
     .pluck = {Wave::square, 0.06, 5000},
     .pad = Wave::triangle},
    // Funk in D dorian.
    {.beats_per_minute = 104,
     .key = 62,
     .scale = dorian,
     .verse = {{0, 3, 0, -1}, ".4.67-4.2-0.....4.3.2-0.2--4--.."},
     .chorus = {{2, 3, -3, 0}, "4--2.4.24--2.0..7-6.4-2.4-3-0---"},
     .drums = "k.hhs.hk.hk.s.hh",
     .bass_line = "0-.0..7..0.4-.67",
     .arpeggio = "..2..4....2.4..6",
     .lead = {Wave::organ, 0.8, 3500},
     .bass = {Wave::square, 0.18, 1200, 0.2},
     .pluck = {Wave::saw, 0.07, 3500, 0.25},
     .pad = Wave::organ},
    // Trance in F sharp minor.
    {.beats_per_minute = 134,
     .key = 54,
     .scale = minor,
     .verse = {{0, 2, -1, 3}, "7--7--9-7--4--2-7--7--9-4-----2-"},
     .chorus = {{5, 3, 0, -1}, "4-----2-4---7---9---8-7-9-----7-"},
     .drums = "k.h.k.h.k.h.k.hs",
     .bass_line = ".000.000.000.070",
     .arpeggio = "7407407479479474",
     .lead = {Wave::saw, 1.5, 1400, 2.5, 1, 0.03},
     .bass = {Wave::saw, 0.12, 1100, 0.3},
     .pluck = {Wave::saw, 0.09, 4000, 0.2},
     .pad = Wave::saw},
    // Weightless, in E flat lydian.
    {.beats_per_minute = 92,
     .key = 63,
     .scale = lydian,
     .verse = {{0, 1, 0, -1}, "4-6-7---4---2---2-3-4---4-2-0---"},
     .chorus = {{-2, 1, -3, 0}, "7--6--4-2--4--0-7--6--4-2-------"},
     .drums = "k..h..h.s..h.kh.",
     .bass_line = "0-----0---4---0-",
     .arpeggio = "0-24-67-4-26-42-",
     .lead = {Wave::bell, 0.6, 6000},
     .bass = {Wave::sine, 1.2, 800},
     .pluck = {Wave::triangle, 0.22, 4000},
     .pad = Wave::square},
    // A breakbeat chase in B minor.
    {.beats_per_minute = 166,
     .key = 59,
     .scale = minor,
     .verse = {{0, 0, -2, -3}, "4-----2-0---2-4-6-----4-4---2---"},
     .chorus = {{3, -2, 2, -1}, "4---2-4-9---7---4---2-0-4-------"},
     .drums = "k.h.s.h.h.k.s.hh",
     .bass_line = "0-----0---0--4--",
     .arpeggio = "7-.4-.2-.4-.7-8-",
     .lead = {Wave::triangle, 1.4, 5000, 1, 1, 0.02},
     .bass = {Wave::organ, 0.9, 450},
     .pluck = {Wave::bell, 0.12, 6000},
     .pad = Wave::saw},
    // A gallop in G mixolydian.
    {.beats_per_minute = 126,
     .key = 55,
     .scale = mixolydian,
     .verse = {{0, -1, 3, 0}, "4-77-7879-7-4-..4-44-2424---...."},
     .chorus = {{3, 4, 6, 7}, "7--4--7-7--4--2-4--2--0-0---2-4-"},
     .drums = "k.hks.hhk.hks.hs",
     .bass_line = "0-000-000-004-44",
     .arpeggio = "4--7--9-4--7--9-",
     .lead = {Wave::square, 0.7, 900, 3, 1, 0.025},
     .bass = {Wave::saw, 0.2, 700},
     .pluck = {Wave::organ, 0.2, 3000},
     .pad = Wave::triangle},
}};

Score compose_menu();
// `track` is below match_track_count.
Score compose_track(std::uint32_t track);
Score compose_fanfare(bool has_won);

}  // namespace periapsis::audio
