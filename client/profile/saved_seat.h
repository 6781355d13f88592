// A file that records the seat that this client holds, so that it can resume after a crash.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "client/net/invite.h"

namespace periapsis {

// The file is locked while its client lives, which keeps a second window from taking the first one's seat.
class SavedSeat {
public:
    // Returns nothing if the folder cannot be written. Only crash recovery is then lost.
    static std::optional<SavedSeat> save(const std::filesystem::path& folder, const Invite& room,
                                         const std::string& token);
    // Finds a seat that a crashed client left in the last five minutes. Deletes older ones.
    static std::optional<SavedSeat> find_orphan(const std::filesystem::path& folder);

    const Invite& room() const { return room_; }
    const std::string& token() const { return token_; }

    void keep_fresh() const;
    void discard();

private:
    static std::optional<SavedSeat> open(const std::filesystem::path& path);

    std::filesystem::path path_;
    std::shared_ptr<void> lock_;
    Invite room_;
    std::string token_;
};

}  // namespace periapsis
