#include <X11/XKBlib.h>
#include <X11/Xlib.h>
#include <fmt/core.h>
#include <fontconfig/fontconfig.h>

#include "client/platform.h"

namespace periapsis {

namespace {

// It stays open, since an X server may reset when its last client goes, and refuse the next for a moment.
Display* display() {
    static Display* const opened = XOpenDisplay(nullptr);
    return opened;
}

}  // namespace

void require_display() {
    if (display() == nullptr) {
        const std::string name = XDisplayName(nullptr);
        throw std::runtime_error(
            fmt::format("cannot open a window: {}; the game needs a graphical desktop",
                        name.empty() ? "DISPLAY is not set" : "there is no X display at " + name));
    }
}

char letter_in_place_of(char letter) {
    // Each row of letters, and the X key code of its first.
    for (const auto& [row, first_code] :
         {std::pair<std::string_view, int>{"qwertyuiop", 24}, {"asdfghjkl", 38}, {"zxcvbnm", 52}}) {
        const std::size_t place = row.find(letter);
        if (place == std::string_view::npos || display() == nullptr) continue;
        const KeySym symbol = XkbKeycodeToKeysym(display(), static_cast<KeyCode>(first_code + place), 0, 0);
        if (symbol >= 'a' && symbol <= 'z') return static_cast<char>(symbol);
    }
    return letter;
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

std::filesystem::path own_folder() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

}  // namespace periapsis
