// Near-miss's own sound effects, and the choice of which effects a player hears in each frame.
#pragma once

#include "client/audio/director.h"

namespace periapsis::near_miss {
namespace sfx {

using audio::Wave;

inline const audio::Effect your_turn(audio::arpeggio({76, 83}, 0.11, 0.4, audio::glassy));
inline const audio::Effect ball_dropped({{0, 0.3, audio::hz_of(67), 0.55, {Wave::bell, 0.09}}});
inline const audio::Effect contact({{0, 0.7, 1245, 0.28, audio::glassy},
                                    {0, 0.7, 1319, 0.28, audio::glassy},
                                    {0, 0.4, 160, 0.5, {Wave::triangle, 0.14, 2000, 1, 0.4}},
                                    {0, 0.2, 0, 0.4, {Wave::hiss, 0.05, 2000}}});

}  // namespace sfx

audio::CueOutput sound_cues(const audio::CueInput& input);

}  // namespace periapsis::near_miss
