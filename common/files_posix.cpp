#include <fmt/core.h>
#include <pwd.h>
#include <unistd.h>

#include <cstdlib>
#include <system_error>

#include "common/files.h"

namespace periapsis {
namespace {

namespace fs = std::filesystem;

fs::path base_directory(const char* variable, const char* under_home) {
    const char* chosen = std::getenv(variable);
    // The XDG rules say to ignore a relative path.
    if (chosen != nullptr && fs::path(chosen).is_absolute()) return chosen;
    if (const char* home = std::getenv("HOME"); home != nullptr && *home != '\0') {
        return fs::path(home) / under_home;
    }
    const passwd* user = getpwuid(getuid());
    return fs::path(user != nullptr ? user->pw_dir : "/") / under_home;
}

}  // namespace

fs::path state_home() {
    return base_directory("XDG_STATE_HOME", ".local/state");
}

fs::path config_home() {
    return base_directory("XDG_CONFIG_HOME", ".config");
}

void write_private_file(const fs::path& path, std::string_view contents) {
    const auto failure = [&path](std::error_code error) {
        return std::system_error(error, fmt::format("user {} cannot write {}", getuid(), path.string()));
    };
    std::error_code error;
    fs::create_directories(fs::absolute(path).parent_path(), error);
    if (error) throw failure(error);

    std::string draft = path.string() + ".XXXXXX";
    const int file = mkstemp(draft.data());
    if (file < 0) throw failure({errno, std::generic_category()});
    // A short write sets no error number, and means that the disk is full.
    errno = ENOSPC;
    if (write(file, contents.data(), contents.size()) != std::ssize(contents) || fsync(file) != 0 ||
        rename(draft.c_str(), path.c_str()) != 0) {
        error = {errno, std::generic_category()};
        unlink(draft.c_str());
    }
    close(file);
    if (error) throw failure(error);
}

}  // namespace periapsis
