// A screen that opens over whatever the player was doing, and goes back to it.
#pragma once

#include <filesystem>
#include <memory>

#include "client/games/catalog.h"
#include "client/profile/profile.h"

namespace periapsis {

class Page {
public:
    virtual ~Page() = default;
    // Returns whether the player wants to go back.
    virtual bool show(const Ui& ui) = 0;
    // For the window's title bar. A page that changes it gets a fresh keyboard focus, too.
    virtual std::string title() const = 0;
    // While true, shortcuts are disabled.
    virtual bool captures_keys() const { return false; }
    // Whether it must keep moving while the window is not in front.
    virtual bool is_playing() const { return false; }
};

std::unique_ptr<Page> open_how_to(const ClientGame& game);
std::unique_ptr<Page> open_settings(ProfileFile& profile);
std::unique_ptr<Page> open_replays();
// Throws if the file cannot be played.
std::unique_ptr<Page> open_replay(const std::filesystem::path& file);

// Such as "4:07".
std::string minutes_and_seconds(double ticks);

}  // namespace periapsis
