#include "client/gui/gui.h"

#include <SFML/Window/Clipboard.hpp>
#include <array>
#include <utility>

#include "client/gfx/clipping.h"
#include "client/gui/imgui_compat.h"
#include "client/gui/ui.h"
#include "client/gui/wide_characters.h"

namespace periapsis {
namespace {

using sf::Keyboard;

const char* get_clipboard(auto* /*context*/) {
    static std::string text;
    const auto bytes = sf::Clipboard::getString().toUtf8();
    text = narrowed(std::string(bytes.begin(), bytes.end()));
    return text.c_str();
}

void set_clipboard(auto* /*context*/, const char* text) {
    const std::string bytes = widened(text);
    sf::Clipboard::setString(sf::String::fromUtf8(bytes.begin(), bytes.end()));
}

constexpr auto imgui_keys =
    std::to_array<std::pair<ImGuiKey, Keyboard::Key>>({{ImGuiKey_Tab, Keyboard::Tab},
                                                       {ImGuiKey_LeftArrow, Keyboard::Left},
                                                       {ImGuiKey_RightArrow, Keyboard::Right},
                                                       {ImGuiKey_UpArrow, Keyboard::Up},
                                                       {ImGuiKey_DownArrow, Keyboard::Down},
                                                       {ImGuiKey_Home, Keyboard::Home},
                                                       {ImGuiKey_End, Keyboard::End},
                                                       {ImGuiKey_Insert, Keyboard::Insert},
                                                       {ImGuiKey_Delete, Keyboard::Delete},
                                                       {ImGuiKey_Backspace, Keyboard::Backspace},
                                                       {ImGuiKey_Space, Keyboard::Space},
                                                       {ImGuiKey_Enter, Keyboard::Enter},
                                                       {ImGuiKey_Escape, Keyboard::Escape},
                                                       {ImGuiKey_A, Keyboard::A},
                                                       {ImGuiKey_C, Keyboard::C},
                                                       {ImGuiKey_V, Keyboard::V},
                                                       {ImGuiKey_X, Keyboard::X},
                                                       {ImGuiKey_Y, Keyboard::Y},
                                                       {ImGuiKey_Z, Keyboard::Z}});

bool is_typing_key(int key) {
    return key <= Keyboard::Num9 || (key >= Keyboard::LBracket && key <= Keyboard::Space);
}

}  // namespace

Gui::Gui(sf::RenderWindow& window) : window_(window) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    // Without this flag, ImGui aborts past 65,535 vertices.
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    imgui_compat::set_clipboard_functions(get_clipboard, set_clipboard);
}

Gui::~Gui() {
    ImGui::DestroyContext();
}

bool Gui::is_alt_down() const {
    return keys_down_[Keyboard::LAlt] || keys_down_[Keyboard::RAlt];
}

bool Gui::feed_keys() {
    for (const auto& [imgui_key, key] : imgui_keys) imgui_compat::set_key(imgui_key, keys_down_[key]);
    // Windows reports AltGr as Ctrl with Alt, and ImGui drops characters typed while Ctrl is down.
    const imgui_compat::Modifiers held{
        .ctrl = (keys_down_[Keyboard::LControl] || keys_down_[Keyboard::RControl]) && !is_alt_down(),
        .shift = keys_down_[Keyboard::LShift] || keys_down_[Keyboard::RShift],
        .super = keys_down_[Keyboard::LSystem] || keys_down_[Keyboard::RSystem]};
    imgui_compat::set_modifiers(held);
    return held.ctrl || held.super;
}

// ImGui sees only the state at each frame, so events that would hide each other are spread over several.
void Gui::feed_events() {
    ImGuiIO& io = ImGui::GetIO();
    for (bool ends_frame = false; !events_.empty() && !ends_frame; events_.pop_front()) {
        const sf::Event& event = events_.front();
        switch (event.type) {
            case sf::Event::MouseMoved:
                io.MousePos = {static_cast<float>(event.mouseMove.x), static_cast<float>(event.mouseMove.y)};
                ends_frame = events_.size() > 1 && events_[1].type == sf::Event::MouseButtonPressed;
                break;
            case sf::Event::MouseButtonPressed:
            case sf::Event::MouseButtonReleased:
                io.MousePos = {static_cast<float>(event.mouseButton.x),
                               static_cast<float>(event.mouseButton.y)};
                if (event.mouseButton.button == sf::Mouse::Left)
                    io.MouseDown[0] = event.type == sf::Event::MouseButtonPressed;
                ends_frame = true;
                break;
            case sf::Event::MouseWheelScrolled: io.MouseWheel += event.mouseWheelScroll.delta; break;
            case sf::Event::TextEntered:
                if (event.text.unicode >= ' ' && event.text.unicode != 0x7F)
                    io.AddInputCharacter(narrowed(event.text.unicode));
                // AltGr's Alt may be released before its Ctrl.
                ends_frame = is_alt_down();
                break;
            case sf::Event::KeyPressed:
            case sf::Event::KeyReleased:
                if (event.key.code == Keyboard::Unknown) break;
                keys_down_[event.key.code] = event.type == sf::Event::KeyPressed;
                ends_frame =
                    feed_keys() || event.key.code == Keyboard::Space || !is_typing_key(event.key.code);
                break;
            case sf::Event::LostFocus:
                keys_down_.reset();
                feed_keys();
                io.MouseDown[0] = false;
                break;
            default: break;
        }
        // In a match, keys can come faster than frames, and no menu is waiting for them.
        ends_frame = ends_frame && events_.size() < 256;
    }
}

void Gui::tap(sf::Keyboard::Key key) {
    for (const auto type : {sf::Event::KeyPressed, sf::Event::KeyReleased}) {
        sf::Event& event = events_.emplace_back();
        event.type = type;
        event.key = {.code = key};
    }
}

void Gui::release_all() {
    events_.emplace_back().type = sf::Event::LostFocus;
    shows_cursor_ = true;
}

Transform Gui::begin_frame(double seconds) {
    const Vec2 size = size_of(window_);
    const Transform transform = page_transform(size);
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(size.x), static_cast<float>(size.y)};
    io.DeltaTime = static_cast<float>(std::max(seconds, 1e-4));
    feed_events();
    atlas_.fit(transform.scale, seconds);
    io.FontGlobalScale = static_cast<float>(transform.scale / atlas_.scale());
    ImGui::NewFrame();
    return transform;
}

void Gui::end_frame() {
    const bool shows_cursor = ImGui::GetMouseCursor() != ImGuiMouseCursor_None;
    if (std::exchange(shows_cursor_, shows_cursor) != shows_cursor)
        window_.setMouseCursorVisible(shows_cursor);
    ImGui::Render();
    const ImDrawData& data = *ImGui::GetDrawData();
    const sf::Vector2f atlas_size(atlas_.texture().getSize());
    for (const ImDrawList* list :
         std::span(data.CmdListsCount > 0 ? &data.CmdLists[0] : nullptr, data.CmdListsCount)) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            vertices_.clear();
            for (const ImDrawIdx index :
                 std::span(list->IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
                const ImDrawVert& from = list->VtxBuffer.Data[command.VtxOffset + index];
                const auto byte = [&from](int shift) { return static_cast<sf::Uint8>(from.col >> shift); };
                vertices_.emplace_back(sf::Vector2f(from.pos.x, from.pos.y),
                                       sf::Color(byte(IM_COL32_R_SHIFT), byte(IM_COL32_G_SHIFT),
                                                 byte(IM_COL32_B_SHIFT), byte(IM_COL32_A_SHIFT)),
                                       sf::Vector2f(from.uv.x * atlas_size.x, from.uv.y * atlas_size.y));
            }
            const ImVec4 clip = command.ClipRect;
            if (clip_to(window_, {clip.x, clip.y}, {clip.z, clip.w}))
                draw_triangles(window_, vertices_, &atlas_.texture());
        }
    }
}

}  // namespace periapsis
