#include "server/state/folder.h"

#include <fmt/core.h>

#include <thread>

#include "common/files.h"
#include "server/state/ban_file.h"
#include "server/state/identity_file.h"
#include "server/state/token_file.h"

namespace periapsis {

StateFolder open_state_folder(const std::filesystem::path& path, bool is_required,
                              const std::string& identity_file) {
    StateFolder folder;
    const bool has_own_identity = identity_file.empty();
    if (!has_own_identity) folder.identity = read_identity(identity_file);
    try {
        make_writable_folder(path);
        make_writable_folder(path / "rooms");
        // The last server may still be saying goodbye.
        for (int tries = 0; !(folder.lock = try_lock(path)) && tries < 40; ++tries)
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        if (!folder.lock) {
            throw std::runtime_error(fmt::format(
                "another server is using {}; stop it, or give a second server its own --state-dir",
                path.string()));
        }
        folder.bans = load_bans(path);
        if (has_own_identity) folder.identity = load_identity(path);
        folder.admin_token = load_admin_token(path);
        // A copy from a backup may have lost its mode.
        for (const char* secret : {"identity.toml", admin_token_file}) {
            using std::filesystem::perms;
            std::error_code ignored;
            std::filesystem::permissions(path / secret, perms::group_all | perms::others_all,
                                         std::filesystem::perm_options::remove, ignored);
        }
        folder.path = path;
        return folder;
    } catch (const std::system_error& error) {
        if (is_required) throw;
        folder.warning = fmt::format(
            "{}. So rooms, new bans and a new identity will not outlive this run, and periapsis-ctl may have "
            "no token. Give --state-dir a folder that this user can write",
            error.what());
    }
    // What is there from before still holds.
    std::error_code ignored;
    if (std::filesystem::exists(path / "bans.toml", ignored)) folder.bans = load_bans(path);
    if (has_own_identity && std::filesystem::exists(path / "identity.toml", ignored))
        folder.identity = load_identity(path);
    if (std::filesystem::exists(path / admin_token_file, ignored))
        folder.admin_token = read_admin_token(path);
    return folder;
}

}  // namespace periapsis
