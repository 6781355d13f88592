#include <X11/XKBlib.h>
#include <X11/Xlib.h>
#include <fmt/format.h>
#include <fontconfig/fontconfig.h>

#include <cstdlib>

#include "client/platform/platform.h"
#include "common/os/files.h"

namespace periapsis {

namespace {

// Never closed: an X server may reset when its last client leaves, and briefly refuse the next.
Display* display() {
    static Display* const opened = XOpenDisplay(nullptr);
    return opened;
}

}  // namespace

void prepare_process() {}

void show_failure(const std::string& /*text*/) {}

void require_display() {
    if (display() == nullptr) {
        const std::string name = XDisplayName(nullptr);
        throw std::runtime_error(
            fmt::format("cannot open a window: {}; the game needs a graphical desktop",
                        name.empty() ? "DISPLAY is not set" : "there is no X display at " + name));
    }
}

char letter_in_place_of(char letter) {
    constexpr int x_offset = 8;
    if (display() == nullptr) return letter;
    const KeySym symbol =
        XkbKeycodeToKeysym(display(), static_cast<KeyCode>(pc_scan_code(letter) + x_offset), 0, 0);
    return symbol >= 'a' && symbol <= 'z' ? static_cast<char>(symbol) : letter;
}

std::optional<SystemFont> system_font_for(char32_t character) {
    const std::unique_ptr<FcCharSet, decltype(&FcCharSetDestroy)> characters(FcCharSetCreate(),
                                                                             &FcCharSetDestroy);
    FcCharSetAddChar(characters.get(), character);
    using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
    const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif:outline=true:color=false")),
                         &FcPatternDestroy);
    FcPatternAddCharSet(wanted.get(), FC_CHARSET, characters.get());
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    const Pattern found(FcFontMatch(nullptr, wanted.get(), &result), &FcPatternDestroy);

    FcChar8* file = nullptr;
    FcCharSet* covered = nullptr;
    int index = 0;
    if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &file) != FcResultMatch ||
        FcPatternGetInteger(found.get(), FC_INDEX, 0, &index) != FcResultMatch ||
        FcPatternGetCharSet(found.get(), FC_CHARSET, 0, &covered) != FcResultMatch ||
        FcCharSetHasChar(covered, character) == FcFalse)
        return std::nullopt;
    const std::filesystem::path path = reinterpret_cast<const char*>(file);
    if (path.extension() != ".ttf" && path.extension() != ".otf" && path.extension() != ".ttc")
        return std::nullopt;
    // The high bits pick a weight of a variable font.
    return SystemFont{path, index & 0xFFFF};
}

std::filesystem::path own_program() {
    return std::filesystem::read_symlink("/proc/self/exe");
}

void claim_invites() {
    const std::string program = own_program();
    // Desktops disagree on how these are escaped.
    if (program.find_first_of("\"`$\\%\n\r") != std::string::npos)
        throw std::runtime_error("the game's folder has a quote, $, % or backslash in its path");
    // Some launchers take quotes as part of the path, so it is only quoted when it must be.
    const char* quote = program.find_first_of(" \t'<>~|&;*?#()") != std::string::npos ? "\"" : "";
    write_private_file(
        data_home() / "applications/periapsis-invite.desktop",
        fmt::format("[Desktop Entry]\nType=Application\nName=Periapsis\nExec=env {0}{1}{0} -- %u\n"
                    "NoDisplay=true\nMimeType=x-scheme-handler/periapsis;\n",
                    quote, program));
    if (std::system("xdg-mime default periapsis-invite.desktop x-scheme-handler/periapsis") != 0)
        throw std::runtime_error("xdg-mime failed, or is not installed");
}

std::optional<std::string> take_opened_invite() {
    return std::nullopt;
}

}  // namespace periapsis
