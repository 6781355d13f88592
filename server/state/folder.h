// The state folder, opened for one server's sole use.
#pragma once

#include <filesystem>
#include <memory>

#include "common/link/keys.h"
#include "server/rooms/bans.h"

namespace periapsis {

struct StateFolder {
    // Empty if nothing will be kept.
    std::filesystem::path path;
    std::shared_ptr<void> lock;
    // Why not, if the operator should be told.
    std::string warning;

    Identity identity = Identity::generate();
    std::string admin_token = to_hex(secret_bytes(token_bytes));
    Bans bans;
};

// The identity is the folder's own, unless `identity_file` names one.
// Throws if another server has it, if a file in it is damaged, or if it cannot be written and `is_required`.
StateFolder open_state_folder(const std::filesystem::path& path, bool is_required,
                              const std::string& identity_file = "");

}  // namespace periapsis
