// The replays, as the rest of the client opens them.
#pragma once

#include <filesystem>
#include <memory>

#include "client/ui/page.h"

namespace periapsis {

// The list of those that are kept, and the player for the one chosen.
std::unique_ptr<Page> open_replays();
// Throws if the file cannot be played.
std::unique_ptr<Page> open_replay(const std::filesystem::path& file);

// Draws a bot match in the arena behind the main menu, silently and without words, centred on `centre`.
class Showreel {
public:
    Showreel();
    ~Showreel();
    void draw(const Ui& ui, Vec2 centre);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace periapsis
