// The glyphs, drawn at the window's own size: Inter's, and a system font's for any name that needs one.
#pragma once

#include <SFML/Graphics/Texture.hpp>
#include <set>
#include <string>
#include <vector>

#include "client/gui/imgui_compat.h"

namespace periapsis {

// Characters that some text wanted and the atlas lacks. Past this many, the rest are only spelled out.
constexpr std::size_t max_wanted_glyphs = 1024;
inline std::set<char32_t> wanted_glyphs;

// A system font, and the glyphs taken from it.
struct FallbackFont {
    std::string file;
    int index = 0;
    std::vector<ImWchar> ranges;
};

class FontAtlas {
public:
    // Call it before each of ImGui's frames.
    void fit(double window_scale, double seconds);
    double scale() const { return scale_; }
    const sf::Texture& texture() const { return texture_; }

private:
    bool build(bool with_system_fonts);

    std::vector<FallbackFont> fallbacks_;
    sf::Texture texture_;
    double scale_ = 0;
    std::size_t glyphs_tried_ = 0;
    double last_window_scale_ = 0;
    double steady_s_ = 0;
};

}  // namespace periapsis
