#include <X11/Xlib.h>
#include <fmt/core.h>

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

}  // namespace periapsis
