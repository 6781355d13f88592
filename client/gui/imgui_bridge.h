// Our places, colours, fonts and words in ImGui's terms, for the two files that draw with it.
#pragma once

#include <imgui.h>

#include "client/gui/ui.h"

namespace periapsis {

ImVec2 to_imgui(Vec2 px);
ImVec4 to_imgui(Colour colour);
ImU32 packed(Colour colour);

ImFont* face_of(Font font);
float size_px(Font font);
// Spells out what the font lacks, so that two names in another script do not look the same.
std::string drawable(Font font, const std::string& words);

bool was_pressed(ImGuiKey key);

}  // namespace periapsis
