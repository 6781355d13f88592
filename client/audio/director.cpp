#include "client/audio/director.h"

#include <utility>

namespace periapsis::audio {
namespace {

// A picture that advances by more than this has jumped, and the events that it skipped make no sound.
constexpr double longest_step_ticks = ticks_per_second;

}  // namespace

void Director::preroll(int seconds_left) {
    frame_.music = Music::none;
    preroll_seconds_ = seconds_left;
    if (seconds_left > 0 && preroll_seconds_ != last_preroll_seconds_)
        frame_.cues.push_back({.effect = &sfx::beep, .gain = 0.7, .pitch = 0.75});
}

void Director::match(const Picture& picture, std::span<const int> my_seats, bool is_paused) {
    frame_.music = Music::none;
    if (!picture.match) return;
    is_in_match_ = true;
    // After a reconnect, the server describes the same match again.
    const bool is_new = !match_ || (match_ != picture.match && *match_ != *picture.match);
    match_ = picture.match;
    if (is_new) {
        cues_ = find_cues_(*match_);
        last_music_ = Music::none;
        last_view_.reset(match_->schema);
    }
    if (cues_ == nullptr) return;

    // A match first seen without its pre-roll was joined part of the way through.
    const bool has_jumped = is_new
                                ? !last_preroll_seconds_
                                : picture.tick < last_tick_ || picture.tick > last_tick_ + longest_step_ticks;
    const CueOutput output = cues_({picture, has_jumped ? picture.view : last_view_, my_seats});
    last_view_ = picture.view;
    last_tick_ = picture.tick;

    if (output.has_begun) frame_.music = Music::match;
    frame_.track = match_->track;
    // The same for everyone in the room, and below the track count so that no track repeats.
    frame_.stride = 1 + match_->number % (match_track_count - 1);
    frame_.is_paused = is_paused;
    frame_.has_alarm = output.has_alarm && !is_paused;
    if (!has_jumped && !is_paused)
        frame_.cues.insert(frame_.cues.end(), output.cues.begin(), output.cues.end());
}

MixerInput Director::end_frame(TimePoint now) {
    if (!std::exchange(is_in_match_, false)) match_.reset();
    last_preroll_seconds_ = std::exchange(preroll_seconds_, std::nullopt);
    if (std::exchange(last_music_, frame_.music) != frame_.music) ++music_serial_;
    frame_.music_serial = music_serial_;
    throttle(now);
    return std::exchange(frame_, {.music = Music::menu});
}

void Director::throttle(TimePoint now) {
    // Loudest first, so that it is the one kept when an effect is throttled.
    std::ranges::stable_sort(frame_.cues, std::greater(), &Cue::gain);
    std::vector<Cue> kept;
    for (const Cue& cue : frame_.cues) {
        TimePoint& free_at = free_at_[cue.effect];
        if (now < free_at) continue;
        free_at = now + from_seconds(cue.effect->shortest_gap_s);
        kept.push_back(cue);
    }
    frame_.cues = std::move(kept);
}

}  // namespace periapsis::audio
