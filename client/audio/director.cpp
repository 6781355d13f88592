#include "client/audio/director.h"

#include <utility>

#include "client/games/black_hole/sounds.h"
#include "client/games/near_miss/sounds.h"
#include "client/games/wave_defence/sounds.h"
#include "common/games/black_hole.h"
#include "common/games/near_miss.h"
#include "common/games/wave_defence.h"

namespace periapsis::audio {
namespace {

// A picture that moves on by more than this has jumped, and what it passed over is not heard.
constexpr double longest_step_ticks = ticks_per_second;

}  // namespace

Director::Hear Director::hear_for(const MatchInfo& match) {
    const auto is = [&match](std::string_view game, const Schema& schema) {
        return match.game == game && can_read(schema, match.schema);
    };
    if (is(black_hole::game_id, black_hole::schema())) return black_hole::hear;
    if (is(wave_defence::game_id, wave_defence::schema())) return wave_defence::hear;
    if (is(near_miss::game_id, near_miss::schema())) return near_miss::hear;
    return nullptr;
}

void Director::preroll(int seconds_left) {
    frame_.music = Music::none;
    preroll_seconds_ = seconds_left;
    if (seconds_left > 0 && preroll_seconds_ != last_preroll_seconds_)
        frame_.cues.push_back({.effect = Effect::beep, .gain = 0.7, .pitch = 0.75});
}

void Director::match(const Picture& picture, std::span<const int> my_seats, bool is_paused) {
    frame_.music = Music::none;
    if (!picture.match) return;
    is_in_match_ = true;
    // A player who reconnects is told of the same match again.
    const bool is_new = !match_ || (match_ != picture.match && *match_ != *picture.match);
    match_ = picture.match;
    if (is_new) {
        hear_ = hear_for(*match_);
        last_music_ = Music::none;
        last_view_.reset(match_->schema);
    }
    if (hear_ == nullptr) return;

    // A match that is met without its pre-roll has been joined part of the way through.
    const bool has_jumped = is_new
                                ? !last_preroll_seconds_
                                : picture.tick < last_tick_ || picture.tick > last_tick_ + longest_step_ticks;
    const Heard heard = hear_({picture, has_jumped ? picture.view : last_view_, my_seats});
    last_view_ = picture.view;
    last_tick_ = picture.tick;

    if (heard.has_begun) frame_.music = Music::match;
    frame_.track = match_->track;
    // The same for all in the room, and never a whole lap, which would repeat the track.
    frame_.stride = 1 + match_->number % (match_track_count - 1);
    frame_.is_paused = is_paused;
    frame_.has_alarm = heard.has_alarm && !is_paused;
    if (!has_jumped && !is_paused)
        frame_.cues.insert(frame_.cues.end(), heard.cues.begin(), heard.cues.end());
}

void Director::results(bool has_won) {
    frame_.music = has_won ? Music::won : Music::lost;
}

Orders Director::end_frame(TimePoint now) {
    if (!std::exchange(is_in_match_, false)) match_.reset();
    last_preroll_seconds_ = std::exchange(preroll_seconds_, std::nullopt);
    if (std::exchange(last_music_, frame_.music) != frame_.music) ++take_;
    frame_.take = take_;
    throttle(now);
    return std::exchange(frame_, {.music = Music::menu});
}

void Director::throttle(TimePoint now) {
    // Of several that are alike, the nearest is heard.
    std::ranges::stable_sort(frame_.cues, std::greater(), &Cue::gain);
    std::vector<Cue> kept;
    for (const Cue& cue : frame_.cues) {
        TimePoint& free_at = free_at_[static_cast<int>(cue.effect)];
        if (now < free_at) continue;
        free_at = now + from_seconds(shortest_gap_s(cue.effect));
        kept.push_back(cue);
    }
    frame_.cues = std::move(kept);
}

}  // namespace periapsis::audio
