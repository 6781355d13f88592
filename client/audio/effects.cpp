#include "client/audio/effects.h"

#include <initializer_list>

namespace periapsis::audio {
namespace {

constexpr Timbre glassy{Wave::bell, 0.22};
constexpr Timbre bright{Wave::square, 0.3, 3500};
constexpr Timbre dull{Wave::saw, 0.35, 1500, 0.4};

// One note after another, of which the last rings on.
Score run_of(std::initializer_list<int> keys, double step_s, double gain, const Timbre& timbre) {
    Score score;
    for (const int key : keys)
        score.push_back({static_cast<double>(score.size()) * step_s, 1.5 * step_s, hz_of(key), gain, timbre});
    score.back().length_s = 4 * step_s;
    return score;
}

// A falling thump under a burst of noise that darkens.
Score boom(double length_s, double hz, double cutoff_hz, double gain) {
    return {{0, length_s, hz, 0.7 * gain, {Wave::triangle, length_s / 3, 2000, 1, 0.3}},
            {0, length_s, 0, gain, {Wave::noise, length_s / 3, cutoff_hz, 0.08}}};
}

}  // namespace

Score compose_effect(Effect effect) {
    switch (effect) {
        case Effect::click: return {{0, 0.06, 900, 0.3, {Wave::triangle, 0.025, 6000, 1, 1.4}}};
        case Effect::chime: return run_of({81, 88}, 0.08, 0.25, glassy);
        case Effect::beep: return {{0, 0.16, hz_of(76), 0.4, bright}};
        case Effect::fight:
            return {{0, 0.55, hz_of(88), 0.3, bright},
                    {0, 0.55, hz_of(83), 0.22, bright},
                    {0, 0.55, hz_of(52), 0.35, dull},
                    {0, 0.3, 0, 0.35, {Wave::noise, 0.1, 6000, 0.2}}};
        case Effect::round_won: return run_of({72, 76, 79, 84}, 0.09, 0.36, bright);
        case Effect::round_lost: return run_of({64, 60, 57}, 0.14, 0.55, dull);
        case Effect::round_over: return run_of({74, 69, 74}, 0.11, 0.42, glassy);
        case Effect::match_won: return run_of({72, 76, 79, 84, 79, 84, 88, 91}, 0.09, 0.36, bright);
        case Effect::match_lost: return run_of({64, 62, 60, 56, 52}, 0.18, 0.55, dull);
        case Effect::pulse:
            return {{0, 0.35, 520, 0.5, {Wave::organ, 0.14, 4000, 0.2, 0.14}},
                    {0, 0.3, 0, 0.35, {Wave::noise, 0.1, 3000, 0.15}}};
        case Effect::gun: return {{0, 0.07, 1300, 0.2, {Wave::square, 0.035, 4000, 0.5, 0.35}}};
        case Effect::bomb_dropped:
            return {{0, 0.16, 330, 0.55, {Wave::triangle, 0.09, 3000, 1, 0.45}},
                    {0.14, 0.05, 1500, 0.2, glassy}};
        case Effect::blast: return boom(0.9, 130, 4000, 0.9);
        case Effect::bump: return boom(0.2, 240, 2500, 0.85);
        case Effect::bounce: return {{0, 0.13, 210, 0.45, {Wave::triangle, 0.06, 2000, 1, 0.6}}};
        case Effect::hit:
            return {{0, 0.05, 700, 0.2, {Wave::bell, 0.02}}, {0, 0.05, 0, 0.25, {Wave::noise, 0.02, 5000}}};
        case Effect::charged:
            return {{0, 0.35, hz_of(93), 0.36, {Wave::sine, 0.12}},
                    {0, 0.2, hz_of(100), 0.12, {Wave::sine, 0.07}}};
        case Effect::meteors:
            return {{0, 1.1, 0, 0.8, {Wave::noise, 2, 500, 6, 1, 0.35}},
                    {0, 1.1, 70, 0.35, {Wave::saw, 2, 500, 1, 1.6, 0.3}}};
        case Effect::meteor_hit: return boom(0.35, 170, 3000, 0.8);
        case Effect::swallowed:
            return {{0, 0.9, 880, 0.4, {Wave::saw, 0.7, 4000, 0.1, 0.05}},
                    {0, 0.9, 905, 0.25, {Wave::sine, 0.7, 4000, 1, 0.05}},
                    {0.45, 0.6, 90, 0.5, {Wave::triangle, 0.25, 800, 1, 0.4}}};
        case Effect::vanished: return {{0, 0.35, 400, 0.4, {Wave::triangle, 0.2, 5000, 1, 5}}};
        case Effect::warning: return run_of({82, 82}, 0.07, 0.42, {Wave::saw, 0.12, 5000});
        case Effect::collapse:
            return {{0, 1.8, 220, 0.6, {Wave::saw, 1.1, 3000, 0.1, 0.16}},
                    {0, 1.8, 233, 0.4, {Wave::saw, 1.1, 3000, 0.1, 0.16}},
                    {0, 1.6, 0, 0.7, {Wave::noise, 0.6, 3000, 0.05}}};
        case Effect::alarm:
            return {{0, 0.36, 520, 0.3, {Wave::square, 5, 2200, 1, 1.5, 0.02}},
                    {0.36, 0.36, 780, 0.3, {Wave::square, 5, 2200, 1, 1 / 1.5, 0.02}}};
        case Effect::bolt: return {{0, 0.14, 420, 0.32, {Wave::saw, 0.08, 2500, 0.4, 0.45}}};
        case Effect::wind_up: return {{0, 0.35, 200, 0.3, {Wave::saw, 2, 900, 3, 3, 0.15}}};
        case Effect::destroyed: return boom(0.3, 260, 6000, 0.65);
        case Effect::hurt:
            return {{0, 0.28, 190, 0.55, {Wave::square, 0.14, 2500, 0.3, 0.45}},
                    {0, 0.15, 0, 0.45, {Wave::noise, 0.06, 5000}}};
        case Effect::power_up: return run_of({72, 79, 84, 91}, 0.05, 0.36, glassy);
        case Effect::your_turn: return run_of({76, 83}, 0.11, 0.4, glassy);
        case Effect::ball_dropped: return {{0, 0.3, hz_of(67), 0.55, {Wave::bell, 0.09}}};
        case Effect::contact:
            return {{0, 0.7, 1245, 0.28, glassy},
                    {0, 0.7, 1319, 0.28, glassy},
                    {0, 0.4, 160, 0.5, {Wave::triangle, 0.14, 2000, 1, 0.4}},
                    {0, 0.2, 0, 0.4, {Wave::hiss, 0.05, 2000}}};
    }
    return {};
}

double shortest_gap_s(Effect effect) {
    switch (effect) {
        case Effect::gun:
        case Effect::hit:
        case Effect::bolt: return 0.08;
        // Ships that lean on each other meet on every tick.
        case Effect::bump:
        case Effect::bounce:
        case Effect::wind_up: return 0.15;
        default: return 0.05;
    }
}

}  // namespace periapsis::audio
