#include "client/games/near_miss/sounds.h"

#include "common/games/near_miss.h"

namespace periapsis::near_miss {
namespace {

using audio::Effect;

constexpr Cell hurry_seconds = 3;
// Each ball sounds a semitone higher than the last, up to this many.
constexpr std::size_t max_rise_semitones = 24;

}  // namespace

audio::Heard hear(const audio::Hearing& hearing) {
    audio::Heard heard{.has_begun = true};
    for (const Event& event : hearing.picture.events) {
        const double pan = audio::pan_at(event.x / cells_per_px - field_size.x / 2, field_size.x);
        const auto kind = static_cast<EventKind>(event.kind);
        if (kind == EventKind::dropped) {
            const auto rise = std::min(hearing.before.rows<BallRow>().size(), max_rise_semitones);
            heard.cues.push_back({Effect::ball_dropped, 1, pan, std::exp2(static_cast<double>(rise) / 12)});
        } else if (kind == EventKind::contact) {
            heard.cues.push_back({Effect::contact, 1, pan});
            if (!hearing.my_seats.empty())
                heard.cues.push_back(
                    {hearing.is_mine(event.subject) ? Effect::round_lost : Effect::round_won});
        } else if (kind == EventKind::filled) {
            heard.cues.push_back({Effect::round_over});
        }
    }

    const auto round = hearing.picture.view.only<RoundRow>();
    const auto was = hearing.before.only<RoundRow>();
    if (round.stage != Stage::aiming || !hearing.is_mine(round.turn)) return heard;
    const bool is_first_frame = hearing.before.rows<RoundRow>().empty();
    if (is_first_frame || was.stage != Stage::aiming || was.turn != round.turn) {
        heard.cues.push_back({Effect::your_turn});
    } else if (round.seconds_left != was.seconds_left && round.seconds_left > 0 &&
               round.seconds_left <= hurry_seconds) {
        heard.cues.push_back({Effect::beep});
    }
    return heard;
}

}  // namespace periapsis::near_miss
