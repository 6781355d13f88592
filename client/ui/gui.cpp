#include "client/ui/gui.h"

#include <imgui.h>

#include <SFML/Window/Clipboard.hpp>
#include <array>
#include <utility>

#include "client/ui/clipping.h"
#include "client/ui/fonts.h"
#include "client/ui/widgets.h"

namespace periapsis {
namespace {

using sf::Keyboard;

// Past this the atlas would outgrow some graphics cards, so text is stretched instead.
constexpr double max_font_scale = 3;

// Latin, Greek, Cyrillic and common punctuation.
constexpr std::array<ImWchar, 11> name_glyphs{0x20,   0x24F,  0x370,  0x4FF,  0x1EA0, 0x1EF9,
                                              0x2010, 0x2026, 0x2190, 0x2193, 0};
constexpr std::array<ImWchar, 3> ascii_glyphs{0x20, 0x7E, 0};

const char* get_clipboard(void* /*unused*/) {
    static std::string text;
    const auto bytes = sf::Clipboard::getString().toUtf8();
    text.assign(bytes.begin(), bytes.end());
    return text.c_str();
}

void set_clipboard(void* /*unused*/, const char* text) {
    const std::string_view bytes(text);
    sf::Clipboard::setString(sf::String::fromUtf8(bytes.begin(), bytes.end()));
}

void map_keys(ImGuiIO& io) {
    constexpr auto keys = std::to_array<std::pair<int, int>>({{ImGuiKey_Tab, Keyboard::Tab},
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
    for (const auto& [theirs, ours] : keys) io.KeyMap[theirs] = ours;
}

bool is_typing_key(int key) {
    return key <= Keyboard::Num9 || (key >= Keyboard::LBracket && key <= Keyboard::Space);
}

}  // namespace

Gui::Gui(sf::RenderWindow& window) : window_(window) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    io.GetClipboardTextFn = get_clipboard;
    io.SetClipboardTextFn = set_clipboard;
    map_keys(io);
}

Gui::~Gui() {
    ImGui::DestroyContext();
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
                    io.AddInputCharacter(event.text.unicode);
                break;
            case sf::Event::KeyPressed:
            case sf::Event::KeyReleased:
                if (event.key.code == Keyboard::Unknown) break;
                io.KeysDown[event.key.code] = event.type == sf::Event::KeyPressed;
                io.KeyCtrl = io.KeysDown[Keyboard::LControl] || io.KeysDown[Keyboard::RControl];
                io.KeyShift = io.KeysDown[Keyboard::LShift] || io.KeysDown[Keyboard::RShift];
                ends_frame =
                    io.KeyCtrl || event.key.code == Keyboard::Space || !is_typing_key(event.key.code);
                break;
            case sf::Event::LostFocus: std::ranges::fill(io.KeysDown, false); break;
            default: break;
        }
        // In a match, keys can come faster than frames, and no menu is waiting for them.
        ends_frame = ends_frame && events_.size() < 256;
    }
}

void Gui::fit_fonts(double scale, double seconds) {
    // Drawing the glyphs takes a moment, so it waits until the window's edge has stopped moving.
    steady_s_ = scale == std::exchange(last_scale_, scale) ? steady_s_ + seconds : 0;
    const double wanted = std::min(scale, max_font_scale);
    if (wanted == font_scale_ || (font_scale_ != 0 && steady_s_ < 0.15)) return;
    font_scale_ = wanted;

    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    fonts.Clear();
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    for (const Font font : {Font::body, Font::small, Font::heading, Font::huge}) {
        const auto data = font == Font::heading || font == Font::huge ? bold_font() : regular_font();
        fonts.AddFontFromMemoryTTF(const_cast<unsigned char*>(data.data()), static_cast<int>(data.size()),
                                   static_cast<float>(std::max(4.0, std::round(height_of(font) * wanted))),
                                   &config, font == Font::huge ? ascii_glyphs.data() : name_glyphs.data());
    }
    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    fonts.GetTexDataAsRGBA32(&pixels, &width, &height);
    atlas_.create(width, height);
    atlas_.update(pixels);
    atlas_.setSmooth(true);
    fonts.ClearTexData();
}

Lens Gui::begin_frame(double seconds) {
    const Vec2 size = size_of(window_);
    const Lens lens = page_lens(size);
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(size.x), static_cast<float>(size.y)};
    io.DeltaTime = static_cast<float>(std::max(seconds, 1e-4));
    feed_events();
    fit_fonts(lens.scale, seconds);
    io.FontGlobalScale = static_cast<float>(lens.scale / font_scale_);
    ImGui::NewFrame();
    return lens;
}

void Gui::end_frame() {
    const bool shows_cursor = ImGui::GetMouseCursor() != ImGuiMouseCursor_None;
    if (std::exchange(shows_cursor_, shows_cursor) != shows_cursor)
        window_.setMouseCursorVisible(shows_cursor);
    ImGui::Render();
    const ImDrawData& data = *ImGui::GetDrawData();
    const sf::Vector2f atlas_size(atlas_.getSize());
    for (const ImDrawList* list : std::span(data.CmdLists, data.CmdListsCount)) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            vertices_.clear();
            for (const ImDrawIdx index :
                 std::span(list->IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
                const ImDrawVert& from = list->VtxBuffer.Data[index];
                const auto byte = [&from](int shift) { return static_cast<sf::Uint8>(from.col >> shift); };
                vertices_.emplace_back(sf::Vector2f(from.pos.x, from.pos.y),
                                       sf::Color(byte(IM_COL32_R_SHIFT), byte(IM_COL32_G_SHIFT),
                                                 byte(IM_COL32_B_SHIFT), byte(IM_COL32_A_SHIFT)),
                                       sf::Vector2f(from.uv.x * atlas_size.x, from.uv.y * atlas_size.y));
            }
            const ImVec4 clip = command.ClipRect;
            if (clip_to(window_, {clip.x, clip.y}, {clip.z, clip.w}))
                window_.draw(vertices_.data(), vertices_.size(), sf::Triangles, &atlas_);
        }
    }
}

}  // namespace periapsis
