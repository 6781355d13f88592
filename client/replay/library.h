// The folder of replays, which several running clients may share.
#pragma once

#include <filesystem>
#include <fstream>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

namespace periapsis {

// How many recordings are kept, not counting starred ones.
constexpr std::size_t kept_replays = 20;

class ReplayLibrary {
public:
    // The player's own, in their data folder.
    ReplayLibrary();
    explicit ReplayLibrary(std::filesystem::path folder) : folder_(std::move(folder)) {}

    const std::filesystem::path& folder() const { return folder_; }
    // Newest first. Empty if the folder cannot be read.
    std::vector<std::filesystem::path> list() const;
    // Deletes all but the newest `kept_replays` recordings, sparing starred and unfinished ones.
    void prune() const;

private:
    std::filesystem::path folder_;
};

// The star is part of the name, so starring and another client's deleting cannot both succeed.
bool is_starred(const std::filesystem::path& file);
// Returns the new name, or throws.
std::filesystem::path set_starred(const std::filesystem::path& file, bool starred);

// A replay that is being recorded. No client deletes it while this lasts. Failures throw.
class GrowingReplay {
public:
    // Old replays are pruned only after `opening` is written, so a full disk deletes none.
    GrowingReplay(const ReplayLibrary& library, std::string_view opening);
    void append(std::string_view bytes);

private:
    std::shared_ptr<void> lock_;
    std::ofstream file_;
};

}  // namespace periapsis
