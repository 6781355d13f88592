// The sound effects, and the score of each.
#pragma once

#include "client/audio/synth.h"

namespace periapsis::audio {

enum class Effect {
    click,
    chime,
    beep,
    fight,
    round_won,
    round_lost,
    round_over,
    match_won,
    match_lost,
    pulse,
    gun,
    bomb_dropped,
    blast,
    bump,
    bounce,
    hit,
    charged,
    meteors,
    meteor_hit,
    swallowed,
    vanished,
    warning,
    collapse,
    alarm,
    bolt,
    wind_up,
    destroyed,
    hurt,
    power_up,
    your_turn,
    ball_dropped,
    contact,
};

constexpr std::size_t effect_count = static_cast<std::size_t>(Effect::contact) + 1;

// One playing of an effect.
struct Cue {
    Effect effect = Effect::click;
    double gain = 1;
    // From -1, the left, to 1.
    double pan = 0;
    double pitch = 1;
};

Score compose_effect(Effect effect);
// A repeat that comes sooner than this is dropped.
double shortest_gap_s(Effect effect);

}  // namespace periapsis::audio
