#include "client/gui/imgui_bridge.h"

#include <fmt/format.h>

#include <SFML/System/Utf.hpp>

#include "client/gfx/palette.h"
#include "client/gui/font_atlas.h"
#include "common/base/text.h"

namespace periapsis {

ImVec2 to_imgui(Vec2 px) {
    return {static_cast<float>(px.x), static_cast<float>(px.y)};
}

ImVec4 to_imgui(Colour colour) {
    colour = themed(colour);
    return {static_cast<float>(colour.red), static_cast<float>(colour.green), static_cast<float>(colour.blue),
            static_cast<float>(colour.alpha)};
}

ImU32 packed(Colour colour) {
    return ImGui::ColorConvertFloat4ToU32(to_imgui(colour));
}

ImFont* face_of(Font font) {
    return ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)];
}

float size_px(Font font) {
    return imgui_compat::baked_size(face_of(font)) * ImGui::GetIO().FontGlobalScale;
}

std::string drawable(Font font, const std::string& words) {
    if (std::ranges::all_of(words, [](char byte) { return (byte & 0x80) == 0; })) return words;
    std::string shown;
    for (auto next = words.begin(); next != words.end();) {
        const auto start = next;
        sf::Uint32 point = 0;
        next = sf::Utf8::decode(next, words.end(), point);
        if (is_joiner(point)) continue;
        const bool has_glyph =
            point <= IM_UNICODE_CODEPOINT_MAX &&
            imgui_compat::baked(face_of(font))->FindGlyphNoFallback(static_cast<ImWchar>(point)) != nullptr;
        if (!has_glyph && point <= IM_UNICODE_CODEPOINT_MAX && wanted_glyphs.size() < max_wanted_glyphs)
            wanted_glyphs.insert(point);
        shown += has_glyph ? std::string(start, next) : fmt::format("[{:X}]", point);
    }
    return shown;
}

}  // namespace periapsis
