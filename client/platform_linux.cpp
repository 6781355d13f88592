#include <X11/Xlib.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <cstdio>

#include "client/platform.h"

namespace periapsis {

void require_display() {
    // It stays open, since an X server may reset when its last client goes, and refuse the next for a moment.
    static const Display* const display = XOpenDisplay(nullptr);
    if (display == nullptr) {
        const std::string name = XDisplayName(nullptr);
        throw std::runtime_error(
            fmt::format("cannot open a window: {}; the game needs a graphical desktop",
                        name.empty() ? "DISPLAY is not set" : "there is no X display at " + name));
    }
}

std::filesystem::path own_folder() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

std::shared_ptr<void> try_lock(const std::filesystem::path& path) {
    std::FILE* opened = std::fopen(path.c_str(), "re");
    if (opened == nullptr) return nullptr;
    const std::shared_ptr<std::FILE> file(opened, [](std::FILE* done) { std::fclose(done); });
    return flock(fileno(opened), LOCK_EX | LOCK_NB) == 0 ? file : nullptr;
}

}  // namespace periapsis
