// What the player chose in the settings. It is part of the profile.
#pragma once

#include <map>
#include <string>

namespace periapsis {

struct Preferences {
    bool is_light = false;
    bool is_fullscreen = false;
    bool is_muted = false;
    bool has_on_screen_controls = false;
    bool is_left_handed = false;
    bool shows_overlay = false;
    int music_percent = 50;
    int effects_percent = 80;
    int shake_percent = 100;
    int flash_percent = 100;
    // Only those that were changed, by the control's id: a key's name, or a gamepad's button or axis.
    std::map<std::string, std::string> bindings;

    bool operator==(const Preferences&) const = default;
};

}  // namespace periapsis
