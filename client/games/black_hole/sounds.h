// The arena's own sound effects, and the choice of which effects a player hears in each frame.
#pragma once

#include "client/audio/director.h"

namespace periapsis::black_hole {
namespace sfx {

using audio::Wave;

inline const audio::Effect bomb_dropped({{0, 0.16, 330, 0.55, {Wave::triangle, 0.09, 3000, 1, 0.45}},
                                         {0.14, 0.05, 1500, 0.2, audio::glassy}});
// Ships that lean on each other collide on every tick, hence the longer gap.
inline const audio::Effect bump(audio::boom(0.2, 240, 2500, 0.85), 0.15);
inline const audio::Effect bounce({{0, 0.13, 210, 0.45, {Wave::triangle, 0.06, 2000, 1, 0.6}}}, 0.15);
inline const audio::Effect charged({{0, 0.35, audio::hz_of(93), 0.36, {Wave::sine, 0.12}},
                                    {0, 0.2, audio::hz_of(100), 0.12, {Wave::sine, 0.07}}});
inline const audio::Effect meteors({{0, 1.1, 0, 0.8, {Wave::noise, 2, 500, 6, 1, 0.35}},
                                    {0, 1.1, 70, 0.35, {Wave::saw, 2, 500, 1, 1.6, 0.3}}});
inline const audio::Effect vanished({{0, 0.35, 400, 0.4, {Wave::triangle, 0.2, 5000, 1, 5}}});

}  // namespace sfx

audio::CueOutput sound_cues(const audio::CueInput& input);

}  // namespace periapsis::black_hole
