#include <fcntl.h>
#include <fmt/format.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <system_error>

#include "common/os/files.h"

namespace periapsis {
namespace {

namespace fs = std::filesystem;

std::system_error cannot_write(const fs::path& path, std::error_code error) {
    if (error != std::errc::permission_denied) return {error, "cannot write " + path.string()};
    return {error, fmt::format("cannot write {}{}", path.string(), ownership_advice(path))};
}

std::string user_name(uid_t user) {
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 4096> text{};
    getpwuid_r(user, &entry, text.data(), text.size(), &found);
    return found != nullptr ? found->pw_name : std::to_string(user);
}

fs::path base_directory(const char* variable, const char* under_home) {
#ifdef __APPLE__
    under_home = "Library/Application Support";
#endif
    const char* chosen = std::getenv(variable);
    // The XDG rules say to ignore a relative path.
    if (chosen != nullptr && fs::path(chosen).is_absolute()) return chosen;
    return home_folder() / under_home;
}

}  // namespace

fs::path home_folder() {
    if (const char* home = std::getenv("HOME"); home != nullptr && *home != '\0') return home;
    const passwd* user = getpwuid(getuid());
    return user != nullptr ? user->pw_dir : "/";
}

std::string ownership_advice(const fs::path& path) {
    // If stat() fails on the path, a parent folder is what denies access.
    fs::path denied = fs::absolute(path);
    struct stat status {};
    while (stat(denied.c_str(), &status) != 0 && denied.has_relative_path()) denied = denied.parent_path();
    const std::string owner = user_name(status.st_uid);
    if (status.st_uid == geteuid())
        return fmt::format(" ({0} belongs to {1}, but its mode denies them; run: chmod u+rwX {0})",
                           denied.string(), owner);
    const std::string user = user_name(geteuid());
    const std::string remedy = denied == fs::absolute(path)
                                   ? fmt::format("run: sudo chown {} {}", user, denied.string())
                                   : "choose a place that this user may use";
    return fmt::format(" ({} belongs to {}, and this runs as {}; run as its owner, or {})", denied.string(),
                       owner, user, remedy);
}

fs::path state_home() {
    return base_directory("XDG_STATE_HOME", ".local/state");
}

fs::path config_home() {
    return base_directory("XDG_CONFIG_HOME", ".config");
}

fs::path data_home() {
    return base_directory("XDG_DATA_HOME", ".local/share");
}

std::shared_ptr<void> try_lock(const std::filesystem::path& path) {
    std::FILE* opened = std::fopen(path.c_str(), "re");
    if (opened == nullptr) return nullptr;
    const std::shared_ptr<std::FILE> file(opened, [](std::FILE* done) { std::fclose(done); });
    return flock(fileno(opened), LOCK_EX | LOCK_NB) == 0 ? file : nullptr;
}

void make_writable_folder(const fs::path& path) {
    std::error_code error;
    fs::create_directories(path, error);
    if (!error && access(path.c_str(), R_OK | W_OK | X_OK) != 0) error = {errno, std::generic_category()};
    if (error) throw cannot_write(path, error);
}

void sync_folder(const fs::path& path) {
    const int folder = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
}

void write_private_file(const fs::path& file_or_link, std::string_view contents) {
    const fs::path path = follow_links(file_or_link);
    make_writable_folder(fs::absolute(path).parent_path());
    std::error_code error;
    std::string temporary = path.string() + ".XXXXXX";
    const int file = mkstemp(temporary.data());
    if (file < 0) throw cannot_write(path, {errno, std::generic_category()});
    // A short write sets no error number, and means that the disk is full.
    errno = ENOSPC;
    if (write(file, contents.data(), contents.size()) != std::ssize(contents) || fsync(file) != 0 ||
        rename(temporary.c_str(), path.c_str()) != 0) {
        error = {errno, std::generic_category()};
        unlink(temporary.c_str());
    }
    close(file);
    if (error) throw cannot_write(path, error);
}

}  // namespace periapsis
