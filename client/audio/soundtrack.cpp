#include "client/audio/soundtrack.h"

#include "client/audio/director.h"
#include "client/audio/output.h"

namespace periapsis {

struct Soundtrack::Parts {
    audio::Director director;
    audio::Speaker speaker;
};

Soundtrack::Soundtrack() : parts_(std::make_unique<Parts>()) {}

Soundtrack::~Soundtrack() = default;

void Soundtrack::preroll(int seconds_left) {
    parts_->director.preroll(seconds_left);
}

void Soundtrack::match(const Picture& picture, std::span<const int> my_seats, bool is_paused) {
    parts_->director.match(picture, my_seats, is_paused);
}

void Soundtrack::results(bool has_won) {
    parts_->director.results(has_won);
}

void Soundtrack::click() {
    parts_->director.play(audio::Effect::click);
}

void Soundtrack::chime() {
    parts_->director.play(audio::Effect::chime);
}

void Soundtrack::end_frame(TimePoint now, Volumes volumes) {
    audio::Orders orders = parts_->director.end_frame(now);
    orders.music_volume = std::clamp(volumes.music, 0.0, 1.0);
    orders.effects_volume = std::clamp(volumes.effects, 0.0, 1.0);
    parts_->speaker.send(std::move(orders));
}

}  // namespace periapsis
