// Sound effects, and the stock ones that any game may play. A game's own are in its sounds.h.
#pragma once

#include <initializer_list>
#include <vector>

#include "client/audio/synth.h"

namespace periapsis::audio {

// Cues refer to an effect by its address, so define each one as a constant at namespace scope.
struct Effect {
    explicit Effect(Score notes, double gap_s = 0.05);
    Effect(const Effect&) = delete;
    Effect& operator=(const Effect&) = delete;

    // Every effect in the program, so that the tests check a new one's loudness too.
    static std::vector<const Effect*>& all();

    Score score;
    // A repeat that comes sooner than this is dropped.
    double shortest_gap_s;
};

// A request to play an effect once.
struct Cue {
    const Effect* effect = nullptr;
    double gain = 1;
    // From -1 (left) to 1 (right).
    double pan = 0;
    double pitch = 1;
};

constexpr Timbre glassy{Wave::bell, 0.22};
constexpr Timbre bright{Wave::square, 0.3, 3500};
constexpr Timbre dull{Wave::saw, 0.35, 1500, 0.4};

// Plays the MIDI keys in turn, and lets the last one ring.
Score arpeggio(std::initializer_list<int> keys, double step_s, double gain, const Timbre& timbre);
// A falling thump under a burst of noise that darkens.
Score boom(double length_s, double hz, double cutoff_hz, double gain);

namespace sfx {

inline const Effect click({{0, 0.06, 900, 0.3, {Wave::triangle, 0.025, 6000, 1, 1.4}}});
inline const Effect chime(arpeggio({81, 88}, 0.08, 0.25, glassy));
inline const Effect beep({{0, 0.16, hz_of(76), 0.4, bright}});
inline const Effect fight({{0, 0.55, hz_of(88), 0.3, bright},
                           {0, 0.55, hz_of(83), 0.22, bright},
                           {0, 0.55, hz_of(52), 0.35, dull},
                           {0, 0.3, 0, 0.35, {Wave::noise, 0.1, 6000, 0.2}}});
inline const Effect round_won(arpeggio({72, 76, 79, 84}, 0.09, 0.36, bright));
inline const Effect round_lost(arpeggio({64, 60, 57}, 0.14, 0.55, dull));
inline const Effect round_over(arpeggio({74, 69, 74}, 0.11, 0.42, glassy));
inline const Effect match_won(arpeggio({72, 76, 79, 84, 79, 84, 88, 91}, 0.09, 0.36, bright));
inline const Effect match_lost(arpeggio({64, 62, 60, 56, 52}, 0.18, 0.55, dull));
inline const Effect pulse({{0, 0.35, 520, 0.5, {Wave::organ, 0.14, 4000, 0.2, 0.14}},
                           {0, 0.3, 0, 0.35, {Wave::noise, 0.1, 3000, 0.15}}});
inline const Effect gun({{0, 0.07, 1300, 0.2, {Wave::square, 0.035, 4000, 0.5, 0.35}}}, 0.08);
inline const Effect blast(boom(0.9, 130, 4000, 0.9));
inline const Effect hit({{0, 0.05, 700, 0.2, {Wave::bell, 0.02}},
                         {0, 0.05, 0, 0.25, {Wave::noise, 0.02, 5000}}},
                        0.08);
inline const Effect thud(boom(0.35, 170, 3000, 0.8));
inline const Effect fall({{0, 0.9, 880, 0.4, {Wave::saw, 0.7, 4000, 0.1, 0.05}},
                          {0, 0.9, 905, 0.25, {Wave::sine, 0.7, 4000, 1, 0.05}},
                          {0.45, 0.6, 90, 0.5, {Wave::triangle, 0.25, 800, 1, 0.4}}});
inline const Effect warning(arpeggio({82, 82}, 0.07, 0.42, {Wave::saw, 0.12, 5000}));
inline const Effect collapse({{0, 1.8, 220, 0.6, {Wave::saw, 1.1, 3000, 0.1, 0.16}},
                              {0, 1.8, 233, 0.4, {Wave::saw, 1.1, 3000, 0.1, 0.16}},
                              {0, 1.6, 0, 0.7, {Wave::noise, 0.6, 3000, 0.05}}});
inline const Effect alarm({{0, 0.36, 520, 0.3, {Wave::square, 5, 2200, 1, 1.5, 0.02}},
                           {0.36, 0.36, 780, 0.3, {Wave::square, 5, 2200, 1, 1 / 1.5, 0.02}}});

}  // namespace sfx
}  // namespace periapsis::audio
