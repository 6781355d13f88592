// Rooms' checkpoints on disk, one file each. A thread of its own writes them, so a slow or full disk holds no
// one up.
#pragma once

#include <condition_variable>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace periapsis {

class CheckpointStore {
public:
    explicit CheckpointStore(std::filesystem::path folder);
    ~CheckpointStore();
    CheckpointStore(const CheckpointStore&) = delete;
    CheckpointStore& operator=(const CheckpointStore&) = delete;

    struct Loaded {
        int rooms = 0;
        // One for each file that was not resumed.
        std::vector<std::string> warnings;
        // The codes of files that were left in place. A new room with one of them would overwrite its file.
        std::vector<std::string> reserved_codes;
    };
    // Call it before any keep(). A Refusal from `resume` means that a later release wrote the room, and most
    // other exceptions that the file is damaged. Throws, and changes no file, if one is unreadable or memory
    // runs out.
    Loaded load(const std::function<void(const std::string& code, std::string_view bytes)>& resume);

    // Only a room's latest checkpoint is written. No bytes means that the room has closed.
    void keep(const std::string& code, std::optional<std::string> bytes);

    // Tries once more to write what is waiting, and gives how many rooms' files are still out of date.
    std::size_t finish();

    struct Health {
        std::uint64_t failures = 0;
        // Empty if the last round of writing went well.
        std::string trouble;
    };
    Health health() const;

private:
    using Waiting = std::map<std::string, std::optional<std::string>>;

    void run();
    // Removes from the batch the checkpoints that it wrote, and returns the first failure.
    std::string write(Waiting& batch) const;

    std::filesystem::path folder_;
    mutable std::mutex mutex_;
    std::condition_variable wake_;
    Waiting waiting_;
    Health health_;
    bool stops_ = false;
    std::thread thread_;
};

}  // namespace periapsis
