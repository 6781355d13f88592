// Converts our points, colours, fonts and text to ImGui's, for ui.cpp and ui_controls.cpp.
#pragma once

#include "client/gui/imgui_compat.h"
#include "client/gui/ui.h"

namespace periapsis {

ImVec2 to_imgui(Vec2 px);
ImVec4 to_imgui(Colour colour);
ImU32 packed(Colour colour);

ImFont* face_of(Font font);
float size_px(Font font);
// Replaces characters that the font lacks with their codes, so that names in other scripts look different.
std::string drawable(Font font, const std::string& words);

}  // namespace periapsis
