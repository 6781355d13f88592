#include "client/gui/ui.h"

#include <limits>

#include "client/gui/imgui_bridge.h"
#include "client/input/keys.h"

namespace periapsis {
namespace {

constexpr double min_text_shrink = 0.75;

ImVec2 measure(Font font, const std::string& words, double wrap_px = 0) {
    return face_of(font)->CalcTextSizeA(size_px(font), std::numeric_limits<float>::max(),
                                        static_cast<float>(wrap_px), words.c_str());
}

void set_theme(double scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = to_imgui(Vec2(12, 10) * scale);
    style.ItemSpacing = to_imgui(Vec2(12, 12) * scale);
    style.FrameRounding = style.PopupRounding = static_cast<float>(10 * scale);
    style.WindowBorderSize = 0;
    const auto set = [&style](ImGuiCol which, Colour colour) { style.Colors[which] = to_imgui(colour); };
    set(ImGuiCol_Text, palette::text);
    set(ImGuiCol_TextDisabled, palette::quiet.faded(0.7));
    set(ImGuiCol_FrameBg, palette::black.faded(0));
    set(ImGuiCol_PopupBg, palette::control);
    set(ImGuiCol_Border, palette::accent.faded(0.6));
    set(imgui_compat::focus_colour, palette::black.faded(0));
    for (const ImGuiCol which :
         {ImGuiCol_Header, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg}) {
        set(which, palette::accent.faded(0.28));
    }
}

}  // namespace

Ui::Ui(Canvas& canvas, const Keys& keys, audio::Director& sound, Frame frame, const char* screen)
    : canvas_(canvas), keys_(keys), sound_(sound), frame_(frame) {
    // If Escape closed a list, ImGui has already done so, so this checks the previous frame.
    static bool was_busy = false;
    const bool is_busy = ImGui::IsAnyItemActive() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    wants_back_ = ImGui::IsKeyPressed(ImGuiKey_Escape, false) && !was_busy;
    is_enter_free_ = ImGui::IsKeyPressed(ImGuiKey_Enter, false) && !was_busy && !is_busy;
    was_busy = is_busy;

    set_theme(frame.transform.scale);
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::Begin(screen, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse);
    // From 1.92 on, ImGui would otherwise keep the size that the font had in the first frame.
    ImGui::PushFont(face_of(Font::body));
    ImGui::PushClipRect({0, 0}, ImGui::GetIO().DisplaySize, false);
    canvas_.set_transform();
}

Ui::~Ui() {
    ImGui::PopClipRect();
    ImGui::PopFont();
    ImGui::End();
}

double Ui::width_of(const std::string& words, Font font) const {
    return measure(font, drawable(font, words)).x / frame_.transform.scale;
}

double Ui::text(Vec2 anchor, const std::string& words, const TextStyle& style) const {
    std::string shown = drawable(style.font, words);
    if (width_of(shown, style.font) * min_text_shrink > style.max_width) {
        // A name's last word may be the number that tells it from another.
        const std::size_t space = shown.rfind(' ');
        const std::string tail =
            "…" + (space != std::string::npos && shown.size() - space <= 3 ? shown.substr(space) : "");
        const char* cut = nullptr;
        const double room =
            (style.max_width / min_text_shrink - width_of(tail, style.font)) * frame_.transform.scale;
        face_of(style.font)
            ->CalcTextSizeA(size_px(style.font), static_cast<float>(room), 0, shown.c_str(), nullptr, &cut);
        shown = std::string(shown.c_str(), cut) + tail;
    }
    const double natural_width = width_of(shown, style.font);
    const double width = std::min(natural_width, style.max_width);
    const double height_px = size_px(style.font) * (natural_width > 0 ? width / natural_width : 1);
    const Vec2 left = frame_.transform(anchor - Vec2(width * static_cast<int>(style.align) / 2, 0));
    ImGui::GetWindowDrawList()->AddText(face_of(style.font), static_cast<float>(height_px),
                                        to_imgui(glm::round(left - Vec2(0, height_px / 2))),
                                        packed(style.colour), shown.c_str());
    return width;
}

double Ui::paragraph_height(const std::string& words, double width, Font font) const {
    return measure(font, drawable(font, words), width * frame_.transform.scale).y / frame_.transform.scale;
}

void Ui::paragraph(Vec2 corner, double width, const std::string& words, Colour colour, Font font) const {
    ImGui::GetWindowDrawList()->AddText(face_of(font), size_px(font), to_imgui(frame_.transform(corner)),
                                        packed(colour), drawable(font, words).c_str(), nullptr,
                                        static_cast<float>(width * frame_.transform.scale));
}

void Ui::rect(Box box, Colour fill, Colour edge, double rounding) const {
    const ImVec2 low = to_imgui(glm::round(frame_.transform(box.corner())));
    const ImVec2 high = to_imgui(glm::round(frame_.transform(box.far_corner())));
    const auto radius = static_cast<float>(rounding * frame_.transform.scale);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(low, high, packed(fill), radius);
    list.AddRect(low, high, packed(edge), radius, 0,
                 static_cast<float>(std::max(1.0, std::round(frame_.transform.scale))));
}

double Ui::tag(Vec2 left, const std::string& words, Colour colour) const {
    const Box box{left.x, left.y - 12, width_of(words, Font::small) + 16, 24};
    rect(box, colour.faded(0.14), colour.faded(0.5), 7);
    text(box.centre(), words, {Font::small, colour, Align::centre});
    return box.width;
}

void Ui::banner(Vec2 centre, const std::string& words, Font font, Colour colour) const {
    const double width = std::min(width_of(words, font), 840.0);
    if (font != Font::huge)
        rect(box_around(centre, {width + 44, height_of(font) + 18}),
             palette::space.faded(0.75 * colour.alpha));
    text(centre, words, {font, colour, Align::centre, width});
}

void Ui::caption(Vec2 anchor, const std::string& words, Colour colour, Align align) const {
    const double width = width_of(words, Font::small);
    rect({anchor.x - width * static_cast<int>(align) / 2 - 7, anchor.y - 11, width + 14, 22},
         palette::space.faded(0.92), {.alpha = 0}, 6);
    text(anchor, words, {Font::small, colour, align});
}

void Ui::focus_ring(Box box) const {
    ImGui::GetWindowDrawList()->AddRect(
        to_imgui(frame_.transform(box.corner() - 4.0)), to_imgui(frame_.transform(box.far_corner() + 4.0)),
        packed(palette::white), static_cast<float>(12 * frame_.transform.scale), 0,
        static_cast<float>(3 * frame_.transform.scale));
}

void Ui::draw_within(Transform transform, const std::function<void()>& draw) const {
    const auto restore = [this, outer = frame_.transform,
                          font_scale = ImGui::GetIO().FontGlobalScale](const Ui* /*this*/) {
        frame_.transform = outer;
        ImGui::GetIO().FontGlobalScale = font_scale;
        canvas_.place_page({});
    };
    const std::unique_ptr<const Ui, decltype(restore)> guard(this, restore);
    frame_.transform = frame_.transform.after(transform);
    ImGui::GetIO().FontGlobalScale *= static_cast<float>(transform.scale);
    canvas_.place_page(transform);
    draw();
}

void Ui::hints(Vec2 centre, const Hints& hints, Colour colour) const {
    double width = -24;
    for (const auto& [key, action] : hints)
        width += width_of(key, Font::small) + width_of(action, Font::body) + 48;
    rect(box_around(centre, {width + 32, 38}), palette::space.faded(0.88));
    Vec2 next = centre - Vec2(width / 2, 0);
    for (const auto& [key, action] : hints) {
        next.x += tag(next, key, colour) + 8;
        next.x += text(next, action) + 24;
    }
}

Vec2 Ui::mouse() const {
    return to_page(keys_.mouse_px());
}

bool Ui::is_typing() {
    return ImGui::GetIO().WantTextInput;
}

void Ui::hide_cursor() {
    ImGui::SetMouseCursor(ImGuiMouseCursor_None);
}

void Ui::copy(const std::string& text) {
    ImGui::SetClipboardText(text.c_str());
}

}  // namespace periapsis
