#include "client/audio/effects.h"

#include <initializer_list>
#include <utility>

namespace periapsis::audio {

Effect::Effect(Score notes, double gap_s) : score(std::move(notes)), shortest_gap_s(gap_s) {
    all().push_back(this);
}

std::vector<const Effect*>& Effect::all() {
    static std::vector<const Effect*> effects;
    return effects;
}

Score arpeggio(std::initializer_list<int> keys, double step_s, double gain, const Timbre& timbre) {
    Score score;
    for (const int key : keys)
        score.push_back({static_cast<double>(score.size()) * step_s, 1.5 * step_s, hz_of(key), gain, timbre});
    score.back().length_s = 4 * step_s;
    return score;
}

Score boom(double length_s, double hz, double cutoff_hz, double gain) {
    return {{0, length_s, hz, 0.7 * gain, {Wave::triangle, length_s / 3, 2000, 1, 0.3}},
            {0, length_s, 0, gain, {Wave::noise, length_s / 3, cutoff_hz, 0.08}}};
}

}  // namespace periapsis::audio
