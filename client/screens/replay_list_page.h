// The replays, as the rest of the client opens them.
#pragma once

#include <filesystem>
#include <memory>

#include "client/screens/page.h"

namespace periapsis {

// The list of those that are kept, and the player for the one chosen.
std::unique_ptr<Page> open_replays();
// Throws if the file cannot be played.
std::unique_ptr<Page> open_replay(const std::filesystem::path& file);

}  // namespace periapsis
