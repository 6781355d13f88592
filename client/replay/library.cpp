#include "client/replay/library.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <random>

#include "common/os/files.h"

namespace periapsis {
namespace {

namespace fs = std::filesystem;

constexpr const char* replay_extension = ".replay";
constexpr const char* star_extension = ".starred";
// A file that the player put in the folder under another name is not ours to delete.
constexpr std::string_view recorded_prefix = "match-";

}  // namespace

ReplayLibrary::ReplayLibrary() : folder_(data_home() / "periapsis" / "replays") {}

std::vector<fs::path> ReplayLibrary::list() const {
    std::vector<std::pair<fs::file_time_type, fs::path>> found;
    std::error_code error;
    for (fs::directory_iterator entry(folder_, error), end; !error && entry != end; entry.increment(error)) {
        if (std::error_code gone;
            entry->path().extension() == replay_extension && entry->is_regular_file(gone))
            found.emplace_back(entry->last_write_time(gone), entry->path());
    }
    std::sort(found.rbegin(), found.rend());
    std::vector<fs::path> files;
    files.reserve(found.size());
    for (auto& entry : found) files.push_back(std::move(entry.second));
    return files;
}

void ReplayLibrary::prune() const {
    std::size_t count = 0;
    for (const fs::path& file : list()) {
        if (is_starred(file) || !file.filename().string().starts_with(recorded_prefix)) continue;
        if (++count <= kept_replays) continue;
        std::error_code ignored;
        if (const auto lock = try_lock(file)) fs::remove(file, ignored);
    }
}

bool is_starred(const fs::path& file) {
    return file.stem().extension() == star_extension;
}

fs::path set_starred(const fs::path& file, bool starred) {
    if (is_starred(file) == starred) return file;
    fs::path renamed = file.parent_path() / (starred ? file.stem() += star_extension : file.stem().stem());
    renamed += replay_extension;
    if (!is_absent(renamed)) throw std::runtime_error("another replay has that name");
    fs::rename(file, renamed);
    return renamed;
}

GrowingReplay::GrowingReplay(const ReplayLibrary& library, std::string_view opening) {
    const auto now_ms = std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
    // It is locked before it takes a name that other clients look at.
    const fs::path draft =
        library.folder() / fmt::format("{}{}-{:08x}.part", recorded_prefix, now_ms, std::random_device()());
    try {
        write_private_file(draft, opening);
        lock_ = try_lock(draft);
        const fs::path named = fs::path(draft).replace_extension(replay_extension);
        fs::rename(draft, named);
        file_.open(named, std::ios::binary | std::ios::app);
    } catch (const std::exception&) {
        std::error_code ignored;
        fs::remove(draft, ignored);
        throw;
    }
    library.prune();
}

void GrowingReplay::append(std::string_view bytes) {
    if (!file_.write(bytes.data(), std::ssize(bytes)).flush())
        throw std::runtime_error("the replay could not be written");
}

}  // namespace periapsis
