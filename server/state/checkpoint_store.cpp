#include "server/state/checkpoint_store.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "common/base/clock.h"
#include "common/base/errors.h"
#include "common/link/keys.h"
#include "common/os/files.h"

namespace periapsis {
namespace {

namespace fs = std::filesystem;

// A file is this, its version and a newline, then the digest of the rest, then a pb::SavedRoom.
constexpr std::string_view magic = "periapsis room ";
constexpr int checkpoint_version = 1;
constexpr std::size_t digest_bytes = 32;
constexpr std::size_t max_file_bytes = std::size_t{64} * 1024;
constexpr Duration retry_period = 2s;

// A file gets the next of these extensions while it loads, which marks a file that crashes the server.
constexpr std::array<std::string_view, 3> endings{".room", ".loading", ".loading-again"};

std::string framed(const std::string& bytes) {
    return fmt::format("{}{}\n", magic, checkpoint_version) + digest(bytes) + bytes;
}

std::string_view unframed(std::string_view file) {
    const std::size_t newline = file.find('\n');
    int version = 0;
    if (file.starts_with(magic) && newline != std::string_view::npos)
        std::from_chars(&file[magic.size()], &file[newline], version);
    require(version <= checkpoint_version, Reason::bad_request, "A later release wrote it.");
    if (version != checkpoint_version || file.size() < newline + 1 + digest_bytes)
        throw std::runtime_error("it is not a checkpoint");
    const std::string_view bytes = file.substr(newline + 1 + digest_bytes);
    if (file.substr(newline + 1, digest_bytes) != digest(bytes))
        throw std::runtime_error("its checksum is wrong");
    return bytes;
}

// On a folder that cannot be changed, the file is simply used where it is.
void change_ending(fs::path& path, std::string_view ending) {
    const fs::path wanted = fs::path(path).replace_extension(ending);
    std::error_code error;
    fs::rename(path, wanted, error);
    if (!error) path = wanted;
}

}  // namespace

CheckpointStore::CheckpointStore(fs::path folder)
    : folder_(std::move(folder)), thread_(&CheckpointStore::run, this) {}

CheckpointStore::~CheckpointStore() {
    finish();
}

std::size_t CheckpointStore::finish() {
    {
        const std::lock_guard lock(mutex_);
        stops_ = true;
    }
    wake_.notify_one();
    if (thread_.joinable()) thread_.join();
    return waiting_.size();
}

CheckpointStore::Loaded CheckpointStore::load(
    const std::function<void(const std::string&, std::string_view)>& resume) {
    Loaded loaded;
    std::error_code ignored;
    std::vector<fs::path> paths(fs::directory_iterator(folder_, ignored), {});
    // The room that was loading when the last start died goes first. If the cause was only a lack of memory,
    // it now loads, and is not marked a second time.
    std::partition(paths.begin(), paths.end(),
                   [](const fs::path& path) { return path.extension() == endings[1]; });
    for (fs::path& path : paths) {
        // A temporary file from an interrupted write.
        if (path.stem().extension() == endings.front()) fs::remove(path, ignored);
        const auto* ending = std::ranges::find(endings, path.extension().string());
        if (ending == endings.end()) continue;
        const std::string code = path.stem().string();
        try {
            if (ending + 1 == endings.end())
                throw std::runtime_error("the server stopped twice while loading it");
            const std::string file = read_file(path, max_file_bytes);
            change_ending(path, *(ending + 1));
            resume(code, unframed(file));
            change_ending(path, endings.front());
            ++loaded.rooms;
        } catch (const UnreadableFile& error) {
            throw std::runtime_error(error.what());
        } catch (const std::bad_alloc&) {
            change_ending(path, endings.front());
            throw;
        } catch (const Refusal& refusal) {
            change_ending(path, endings.front());
            loaded.reserved_codes.push_back(code);
            loaded.warnings.push_back(
                fmt::format("{} is not resumed, and is left as it is. {}", path.string(), refusal.what()));
        } catch (const std::exception& error) {
            change_ending(path, ".damaged");
            loaded.warnings.push_back(fmt::format("room {} cannot be resumed, since {}; its file is now {}",
                                                  code, error.what(), path.string()));
        }
    }
    return loaded;
}

void CheckpointStore::keep(const std::string& code, std::optional<std::string> bytes) {
    {
        const std::lock_guard lock(mutex_);
        waiting_[code] = std::move(bytes);
    }
    wake_.notify_one();
}

CheckpointStore::Health CheckpointStore::health() const {
    const std::lock_guard lock(mutex_);
    return health_;
}

std::string CheckpointStore::write(Waiting& batch) const {
    std::string trouble;
    std::erase_if(batch, [&](const auto& entry) {
        const fs::path path = folder_ / (entry.first + std::string(endings.front()));
        try {
            if (entry.second) write_private_file(path, framed(*entry.second));
            if (!entry.second && !is_absent(path)) fs::remove(path);
            return true;
        } catch (const std::system_error& error) {
            if (trouble.empty()) trouble = error.what();
            return false;
        }
    });
    sync_folder(folder_);
    return trouble;
}

void CheckpointStore::run() {
    std::unique_lock lock(mutex_);
    for (bool is_last = false; !is_last;) {
        if (!health_.trouble.empty()) wake_.wait_for(lock, retry_period, [this] { return stops_; });
        wake_.wait(lock, [this] { return stops_ || !waiting_.empty(); });
        is_last = stops_;
        Waiting batch = std::exchange(waiting_, {});
        lock.unlock();
        std::string trouble = write(batch);
        lock.lock();
        health_ = {health_.failures + batch.size(), std::move(trouble)};
        // merge() keeps a newer checkpoint of the same room, if one has come.
        waiting_.merge(batch);
    }
}

}  // namespace periapsis
