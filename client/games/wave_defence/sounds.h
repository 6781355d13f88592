// Wave defence's own sound effects, and the choice of which effects a player hears in each frame.
#pragma once

#include "client/audio/director.h"

namespace periapsis::wave_defence {
namespace sfx {

using audio::Wave;

inline const audio::Effect bolt({{0, 0.14, 420, 0.32, {Wave::saw, 0.08, 2500, 0.4, 0.45}}}, 0.08);
inline const audio::Effect wind_up({{0, 0.35, 200, 0.3, {Wave::saw, 2, 900, 3, 3, 0.15}}}, 0.15);
inline const audio::Effect destroyed(audio::boom(0.3, 260, 6000, 0.65));
inline const audio::Effect hurt({{0, 0.28, 190, 0.55, {Wave::square, 0.14, 2500, 0.3, 0.45}},
                                 {0, 0.15, 0, 0.45, {Wave::noise, 0.06, 5000}}});
inline const audio::Effect power_up(audio::arpeggio({72, 79, 84, 91}, 0.05, 0.36, audio::glassy));

}  // namespace sfx

audio::CueOutput sound_cues(const audio::CueInput& input);

}  // namespace periapsis::wave_defence
