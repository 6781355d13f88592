#include "client/gui/font_atlas.h"

#include <imgui.h>

#include <map>
#include <utility>

#include "client/gui/ui.h"
#include "client/platform/embedded.h"
#include "client/platform/platform.h"
#include "common/base/errors.h"
#include "common/os/files.h"

namespace periapsis {
namespace {

// Past this the atlas would outgrow some graphics cards, so text is stretched instead.
constexpr double max_font_scale = 3;

// Latin, Greek, Cyrillic and common punctuation.
constexpr std::array<ImWchar, 11> name_glyphs{0x20,   0x24F,  0x370,  0x4FF,  0x1EA0, 0x1EF9,
                                              0x2010, 0x2026, 0x2190, 0x2193, 0};
constexpr std::array<ImWchar, 3> ascii_glyphs{0x20, 0x7E, 0};

std::vector<FallbackFont> load_fallback_fonts() {
    constexpr std::size_t max_fonts = 8;
    static std::map<char32_t, std::optional<SystemFont>> looked_up;
    std::map<SystemFont, std::vector<ImWchar>> by_font;
    for (const char32_t point : wanted_glyphs) {
        if (!looked_up.contains(point)) looked_up[point] = system_font_for(point);
        if (const auto& font = looked_up[point])
            by_font[*font].insert(by_font[*font].end(), 2, static_cast<ImWchar>(point));
    }
    std::vector<FallbackFont> fallbacks;
    for (auto& [font, ranges] : by_font) {
        std::error_code error;
        const std::uintmax_t size = std::filesystem::file_size(font.first, error);
        if (error || fallbacks.size() == max_fonts) continue;
        ranges.push_back(0);
        try {
            fallbacks.push_back({read_file(font.first, size), font.second, std::move(ranges)});
        } catch (const UsageError&) {
            continue;
        }
    }
    return fallbacks;
}

}  // namespace

bool FontAtlas::build(bool with_system_fonts) {
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    fonts.Clear();
    fallbacks_ = with_system_fonts ? load_fallback_fonts() : std::vector<FallbackFont>();
    for (const Font font : {Font::body, Font::small, Font::heading, Font::huge}) {
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        config.OversampleH = 1;
        config.PixelSnapH = true;
        const auto size = static_cast<float>(std::max(4.0, std::round(height_of(font) * scale_)));
        const auto data = font == Font::heading || font == Font::huge ? bold_font() : regular_font();
        fonts.AddFontFromMemoryTTF(const_cast<unsigned char*>(data.data()), static_cast<int>(data.size()),
                                   size, &config,
                                   font == Font::huge ? ascii_glyphs.data() : name_glyphs.data());
        config.MergeMode = true;
        for (FallbackFont& other : fallbacks_) {
            config.FontNo = other.index;
            if (font != Font::huge)
                fonts.AddFontFromMemoryTTF(other.file.data(), static_cast<int>(other.file.size()), size,
                                           &config, other.ranges.data());
        }
    }
    return fonts.Build();
}

void FontAtlas::fit(double window_scale, double seconds) {
    // Rebuilding the atlas is slow, so it waits until the window has stopped resizing, and is rate-limited.
    steady_s_ = window_scale == std::exchange(last_window_scale_, window_scale) ? steady_s_ + seconds : 0;
    const double wanted = std::min(window_scale, max_font_scale);
    const bool is_due = wanted != scale_ ? scale_ == 0 || steady_s_ > 0.15
                                         : wanted_glyphs.size() != glyphs_tried_ && steady_s_ > 1;
    if (!is_due) return;
    scale_ = wanted;
    glyphs_tried_ = wanted_glyphs.size();
    steady_s_ = 0;
    if (!build(true)) build(false);

    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    unsigned char* pixels = nullptr;
    glm::ivec2 size{};
    fonts.GetTexDataAsRGBA32(&pixels, &size.x, &size.y);
    texture_.create(size.x, size.y);
    texture_.update(pixels);
    texture_.setSmooth(true);
    fonts.ClearTexData();
    if (imgui_compat::needs_font_files) return;
    // Some font files are tens of megabytes, and ImGui has a copy of each too.
    fonts.ClearInputData();
    fallbacks_.clear();
}

}  // namespace periapsis
