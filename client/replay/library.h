// The folder of replays, which several running clients may share.
#pragma once

#include <filesystem>
#include <fstream>
#include <memory>
#include <string_view>
#include <vector>

namespace periapsis {

// The starred ones are not counted.
constexpr std::size_t kept_replays = 20;

std::filesystem::path replays_folder();
// Newest first. Empty if the folder cannot be read.
std::vector<std::filesystem::path> list_replays(const std::filesystem::path& folder);

// The star is part of the name, so starring and another client's deleting cannot both succeed.
bool is_starred(const std::filesystem::path& file);
// Gives the new name, or throws.
std::filesystem::path set_starred(const std::filesystem::path& file, bool starred);

// A replay that is being recorded. No client deletes it while this lasts. Failures throw.
class GrowingReplay {
public:
    // The oldest make way only once `opening` is written, so a full disk costs none of them.
    GrowingReplay(const std::filesystem::path& folder, std::string_view opening);
    void append(std::string_view bytes);

private:
    std::shared_ptr<void> lock_;
    std::ofstream file_;
};

}  // namespace periapsis
