// Every call that differs between Dear ImGui 1.86, which Debian 12 has, and later releases.
#pragma once

#include <imgui.h>

namespace periapsis::imgui_compat {

struct Modifiers {
    bool ctrl = false;
    bool shift = false;
    bool super = false;
};

#if IMGUI_VERSION_NUM < 18700
inline void set_key(ImGuiKey key, bool is_down) {
    // Mapping each key to itself lets IsKeyPressed() take an ImGuiKey, as it does in later releases.
    ImGui::GetIO().KeyMap[key] = key;
    ImGui::GetIO().KeysDown[key] = is_down;
}
inline void set_modifiers(Modifiers held) {
    ImGuiIO& io = ImGui::GetIO();
    io.KeyCtrl = held.ctrl;
    io.KeyShift = held.shift;
    io.KeySuper = held.super;
}
#else
inline void set_key(ImGuiKey key, bool is_down) {
    // Gui already spreads events over frames.
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
    ImGui::GetIO().AddKeyEvent(key, is_down);
}
inline void set_modifiers(Modifiers held) {
    set_key(ImGuiMod_Ctrl, held.ctrl);
    set_key(ImGuiMod_Shift, held.shift);
    set_key(ImGuiMod_Super, held.super);
}
#endif

#if IMGUI_VERSION_NUM < 19140
constexpr ImGuiCol focus_colour = ImGuiCol_NavHighlight;
constexpr ImGuiButtonFlags takes_focus = 0;
inline void set_clipboard_functions(const char* (*get)(void*), void (*set)(void*, const char*)) {
    ImGui::GetIO().GetClipboardTextFn = get;
    ImGui::GetIO().SetClipboardTextFn = set;
}
#else
constexpr ImGuiCol focus_colour = ImGuiCol_NavCursor;
constexpr ImGuiButtonFlags takes_focus = ImGuiButtonFlags_EnableNav;
inline void set_clipboard_functions(const char* (*get)(ImGuiContext*),
                                    void (*set)(ImGuiContext*, const char*)) {
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = get;
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = set;
}
#endif

#if IMGUI_VERSION_NUM < 19200
// Whether a built atlas still reads the font files that it was given.
constexpr bool needs_font_files = false;
inline ImFont* baked(ImFont* font) {
    return font;
}
inline float baked_size(ImFont* font) {
    return font->FontSize;
}
#else
constexpr bool needs_font_files = true;
inline ImFontBaked* baked(ImFont* font) {
    return font->GetFontBaked(font->LegacySize);
}
inline float baked_size(ImFont* font) {
    return font->LegacySize;
}
#endif

}  // namespace periapsis::imgui_compat
