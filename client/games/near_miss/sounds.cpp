#include "client/games/near_miss/sounds.h"

#include "common/games/near_miss.h"

namespace periapsis::near_miss {
namespace {

constexpr Cell hurry_seconds = 3;
// Each ball sounds a semitone higher than the last, up to this many.
constexpr std::size_t max_rise_semitones = 24;

}  // namespace

audio::CueOutput sound_cues(const audio::CueInput& input) {
    audio::CueOutput output{.has_begun = true};
    for (const Event& event : input.picture.events) {
        const double pan = audio::pan_at(event.x / cells_per_px - field_size.x / 2, field_size.x);
        const auto kind = static_cast<EventKind>(event.kind);
        if (kind == EventKind::dropped) {
            const auto rise = std::min(input.before.rows<BallRow>().size(), max_rise_semitones);
            output.cues.push_back({&sfx::ball_dropped, 1, pan, std::exp2(static_cast<double>(rise) / 12)});
        } else if (kind == EventKind::contact) {
            output.cues.push_back({&sfx::contact, 1, pan});
            if (!input.my_seats.empty())
                output.cues.push_back(
                    {input.is_mine(event.subject) ? &audio::sfx::round_lost : &audio::sfx::round_won});
        } else if (kind == EventKind::filled) {
            output.cues.push_back({&audio::sfx::round_over});
        }
    }

    const auto round = input.picture.view.only<RoundRow>();
    const auto was = input.before.only<RoundRow>();
    if (round.stage != Stage::aiming || !input.is_mine(round.turn)) return output;
    const bool is_first_frame = input.before.rows<RoundRow>().empty();
    if (is_first_frame || was.stage != Stage::aiming || was.turn != round.turn) {
        output.cues.push_back({&sfx::your_turn});
    } else if (round.seconds_left != was.seconds_left && round.seconds_left > 0 &&
               round.seconds_left <= hurry_seconds) {
        output.cues.push_back({&audio::sfx::beep});
    }
    return output;
}

}  // namespace periapsis::near_miss
