#include "server/state/folder.h"

#include <fmt/format.h>

#include <thread>

#include "common/os/files.h"
#include "server/state/ban_file.h"
#include "server/state/identity_file.h"
#include "server/state/token_file.h"

namespace periapsis {

namespace {

namespace fs = std::filesystem;

std::shared_ptr<void> lock_folder(const fs::path& path) {
    // The previous server may still be shutting down.
    for (int tries = 0; tries < 40; ++tries) {
        if (std::shared_ptr<void> lock = try_lock(path)) return lock;
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    throw std::runtime_error(fmt::format(
        "another server is using {}; stop it, or give a second server its own --state-dir", path.string()));
}

// A new key would have every returning player warned that someone may be posing as the server.
void require_key_if_used_before(const fs::path& path) {
    const bool was_used = fs::is_directory(path / "rooms") || !is_absent(path / "bans.toml") ||
                          !is_absent(path / "advisor-ledger.toml");
    if (!was_used || !is_absent(path / identity_file_name)) return;
    throw std::runtime_error(
        fmt::format("{} is missing, though a server has used this folder; restore it from a backup, or {}",
                    (path / identity_file_name).string(), new_identity_advice));
}

}  // namespace

StateFolder open_state_folder(const fs::path& path, const std::string& identity_file) {
    StateFolder folder{.path = path};
    if (!identity_file.empty()) folder.identity = read_identity(identity_file);
    if (path.empty()) return folder;
    try {
        make_writable_folder(path);
    } catch (const std::system_error& error) {
        if (std::error_code ignored; fs::exists(path / identity_file_name, ignored))
            throw std::runtime_error(
                fmt::format("{}. After a restore, use chown -R, for the files in it too", error.what()));
        throw std::runtime_error(
            fmt::format("{}. Give --state-dir a folder that this user can write, or \"off\" to keep nothing",
                        error.what()));
    }
    folder.lock = lock_folder(path);
    folder.bans = load_bans(path);
    if (identity_file.empty()) {
        require_key_if_used_before(path);
        folder.identity = load_identity(path);
    }
    // Made after the key, so that an interrupted first start does not look like a folder that has lost its
    // key.
    make_writable_folder(path / "rooms");
    folder.admin_token = load_admin_token(path);
    // A copy from a backup may have lost its mode.
    for (const char* secret : {identity_file_name, admin_token_file}) {
        std::error_code ignored;
        fs::permissions(path / secret, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove,
                        ignored);
    }
    return folder;
}

Identity renew_identity(const fs::path& path) {
    if (!fs::is_directory(path)) throw UsageError(fmt::format("there is no state folder {}", path.string()));
    if (!is_absent(path / identity_file_name))
        throw UsageError(fmt::format("{} is there, and is never replaced; move it away first",
                                     (path / identity_file_name).string()));
    return load_identity(path);
}

}  // namespace periapsis
