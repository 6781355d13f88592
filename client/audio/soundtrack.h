// All that the client plays. The screens say what is going on, and this decides what that sounds like.
#pragma once

#include <memory>
#include <span>

#include "client/net/playback.h"

namespace periapsis {

// Each from 0 to 1.
struct Volumes {
    double music = 0;
    double effects = 0;
};

class Soundtrack {
public:
    // Returns at once, with or without an audio device.
    Soundtrack();
    ~Soundtrack();
    Soundtrack(const Soundtrack&) = delete;
    Soundtrack& operator=(const Soundtrack&) = delete;

    // Call whichever of these three hold in each frame. With none, the player is in the menus.
    void preroll(int seconds_left);
    // `my_seats` is empty for a spectator.
    void match(const Picture& picture, std::span<const int> my_seats, bool is_paused);
    void results(bool has_won);

    // A control was pressed; a toast appeared.
    void click();
    void chime();

    void end_frame(TimePoint now, Volumes volumes);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace periapsis
