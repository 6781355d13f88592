// The state folder, opened for one server's sole use.
#pragma once

#include <filesystem>
#include <memory>

#include "common/link/keys.h"
#include "server/directory/bans.h"

namespace periapsis {

struct StateFolder {
    // Empty if nothing will be kept.
    std::filesystem::path path;
    std::shared_ptr<void> lock;

    Identity identity = Identity::generate();
    std::string admin_token = to_hex(secret_bytes(token_bytes));
    Bans bans;
};

// The identity is the folder's own, unless `identity_file` names one. With an empty path, nothing is kept.
// Throws if another server has it, if it cannot be written, or if a file in it is damaged or lost.
StateFolder open_state_folder(const std::filesystem::path& path, const std::string& identity_file = "");

// For a folder whose key is lost for good. Throws if it has one.
Identity renew_identity(const std::filesystem::path& path);

}  // namespace periapsis
