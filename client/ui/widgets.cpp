#include "client/ui/widgets.h"
#include "client/audio/soundtrack.h"
#include "client/ui/font_atlas.h"
#include "client/ui/keys.h"
#include "client/ui/look.h"

#include <imgui.h>

#include <fmt/core.h>
#include <SFML/System/Utf.hpp>
#include <limits>

namespace periapsis {
namespace {

constexpr double min_text_shrink = 0.75;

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
    return face_of(font)->FontSize * ImGui::GetIO().FontGlobalScale;
}

// Spells out what the font lacks, so that two names in another script do not look the same.
std::string drawable(Font font, const std::string& words) {
    if (std::ranges::all_of(words, [](char byte) { return (byte & 0x80) == 0; })) return words;
    std::string shown;
    for (auto next = words.begin(); next != words.end();) {
        const auto start = next;
        sf::Uint32 point = 0;
        next = sf::Utf8::decode(next, words.end(), point);
        const bool has_glyph = point <= IM_UNICODE_CODEPOINT_MAX &&
                               face_of(font)->FindGlyphNoFallback(static_cast<ImWchar>(point)) != nullptr;
        if (!has_glyph && point <= IM_UNICODE_CODEPOINT_MAX && wanted_glyphs.size() < max_wanted_glyphs)
            wanted_glyphs.insert(point);
        shown += has_glyph ? std::string(start, next) : fmt::format("[{:X}]", point);
    }
    return shown;
}

ImVec2 measure(Font font, const std::string& words, double wrap_px = 0) {
    return face_of(font)->CalcTextSizeA(size_px(font), std::numeric_limits<float>::max(),
                                        static_cast<float>(wrap_px), words.c_str());
}

bool was_pressed(ImGuiKey key) {
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false);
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
    set(ImGuiCol_NavHighlight, palette::black.faded(0));
    for (const ImGuiCol which :
         {ImGuiCol_Header, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg}) {
        set(which, palette::accent.faded(0.28));
    }
}

}  // namespace

Ui::Ui(Canvas& canvas, const Keys& keys, Soundtrack& sound, Frame frame, const char* screen)
    : canvas_(canvas), keys_(keys), sound_(sound), frame_(frame) {
    // ImGui has closed a list by now if Escape was for it, so this goes by the frame before.
    static bool was_busy = false;
    const bool is_busy = ImGui::IsAnyItemActive() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    wants_back_ = was_pressed(ImGuiKey_Escape) && !was_busy;
    is_enter_free_ = was_pressed(ImGuiKey_Enter) && !was_busy && !is_busy;
    was_busy = is_busy;

    set_theme(frame.lens.scale);
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::Begin(screen, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PushClipRect({0, 0}, ImGui::GetIO().DisplaySize, false);
    canvas_.look_through();
}

Ui::~Ui() {
    ImGui::PopClipRect();
    ImGui::End();
}

double Ui::width_of(const std::string& words, Font font) const {
    return measure(font, drawable(font, words)).x / frame_.lens.scale;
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
            (style.max_width / min_text_shrink - width_of(tail, style.font)) * frame_.lens.scale;
        face_of(style.font)
            ->CalcTextSizeA(size_px(style.font), static_cast<float>(room), 0, shown.c_str(), nullptr, &cut);
        shown = std::string(shown.c_str(), cut) + tail;
    }
    const double natural_width = width_of(shown, style.font);
    const double width = std::min(natural_width, style.max_width);
    const double height_px = size_px(style.font) * (natural_width > 0 ? width / natural_width : 1);
    const Vec2 left = frame_.lens(anchor - Vec2(width * static_cast<int>(style.align) / 2, 0));
    ImGui::GetWindowDrawList()->AddText(face_of(style.font), static_cast<float>(height_px),
                                        to_imgui(glm::round(left - Vec2(0, height_px / 2))),
                                        packed(style.colour), shown.c_str());
    return width;
}

double Ui::paragraph_height(const std::string& words, double width, Font font) const {
    return measure(font, drawable(font, words), width * frame_.lens.scale).y / frame_.lens.scale;
}

void Ui::paragraph(Vec2 corner, double width, const std::string& words, Colour colour, Font font) const {
    ImGui::GetWindowDrawList()->AddText(face_of(font), size_px(font), to_imgui(frame_.lens(corner)),
                                        packed(colour), drawable(font, words).c_str(), nullptr,
                                        static_cast<float>(width * frame_.lens.scale));
}

void Ui::plate(Box box, Colour fill, Colour edge, double rounding) const {
    const ImVec2 low = to_imgui(glm::round(frame_.lens(box.corner())));
    const ImVec2 high = to_imgui(glm::round(frame_.lens(box.far_corner())));
    const auto radius = static_cast<float>(rounding * frame_.lens.scale);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(low, high, packed(fill), radius);
    list.AddRect(low, high, packed(edge), radius, 0,
                 static_cast<float>(std::max(1.0, std::round(frame_.lens.scale))));
}

double Ui::tag(Vec2 left, const std::string& words, Colour colour) const {
    const Box box{left.x, left.y - 12, width_of(words, Font::small) + 16, 24};
    plate(box, colour.faded(0.14), colour.faded(0.5), 7);
    text(box.centre(), words, {Font::small, colour, Align::centre});
    return box.width;
}

void Ui::banner(Vec2 centre, const std::string& words, Font font, Colour colour) const {
    const double width = std::min(width_of(words, font), 840.0);
    if (font != Font::huge)
        plate(box_around(centre, {width + 44, height_of(font) + 18}),
              palette::space.faded(0.75 * colour.alpha));
    text(centre, words, {font, colour, Align::centre, width});
}

void Ui::caption(Vec2 anchor, const std::string& words, Colour colour, Align align) const {
    const double width = width_of(words, Font::small);
    plate({anchor.x - width * static_cast<int>(align) / 2 - 7, anchor.y - 11, width + 14, 22},
          palette::space.faded(0.92), {.alpha = 0}, 6);
    text(anchor, words, {Font::small, colour, align});
}

void Ui::focus_ring(Box box) const {
    ImGui::GetWindowDrawList()->AddRect(to_imgui(frame_.lens(box.corner() - 4.0)),
                                        to_imgui(frame_.lens(box.far_corner() + 4.0)), packed(palette::white),
                                        static_cast<float>(12 * frame_.lens.scale), 0,
                                        static_cast<float>(3 * frame_.lens.scale));
}

void Ui::draw_within(Lens lens, const std::function<void()>& draw) const {
    const auto restore = [this, outer = frame_.lens,
                          font_scale = ImGui::GetIO().FontGlobalScale](const Ui* /*this*/) {
        frame_.lens = outer;
        ImGui::GetIO().FontGlobalScale = font_scale;
        canvas_.place_page({});
    };
    const std::unique_ptr<const Ui, decltype(restore)> guard(this, restore);
    frame_.lens = frame_.lens.after(lens);
    ImGui::GetIO().FontGlobalScale *= static_cast<float>(lens.scale);
    canvas_.place_page(lens);
    draw();
}

void Ui::hints(Vec2 centre, const Hints& hints, Colour colour) const {
    double width = -24;
    for (const auto& [key, action] : hints)
        width += width_of(key, Font::small) + width_of(action, Font::body) + 48;
    plate(box_around(centre, {width + 32, 38}), palette::space.faded(0.88));
    Vec2 next = centre - Vec2(width / 2, 0);
    for (const auto& [key, action] : hints) {
        next.x += tag(next, key, colour) + 8;
        next.x += text(next, action) + 24;
    }
}

Ui::Touch Ui::touch(Box box, const std::string& id) const {
    ImGui::SetCursorScreenPos(to_imgui(frame_.lens(box.corner())));
    // ImGui aborts on a button of no size.
    const bool is_clicked = ImGui::InvisibleButton(
        id.c_str(), to_imgui(glm::max(Vec2(box.width, box.height) * frame_.lens.scale, 1.0)));
    const bool is_chosen = ImGui::IsItemFocused() && ImGui::GetIO().NavVisible;
    if (is_chosen) focus_ring(box);
    return {!ignores_presses_ && (is_clicked || (is_chosen && is_enter_free_)),
            is_chosen || ImGui::IsItemHovered()};
}

bool Ui::button(Box box, const std::string& label, Button kind) const {
    const Touch state = kind == Button::disabled ? Touch{} : touch(box, label);
    Colour ink = palette::text;
    if (kind == Button::primary) ImGui::SetItemDefaultFocus();
    // Once the keyboard has chosen another, this one must not look like what Enter would press.
    if (kind == Button::primary && (!ImGui::GetIO().NavVisible || ImGui::IsItemFocused())) {
        plate({box.x - 4, box.y - 4, box.width + 8, box.height + 8},
              palette::accent.faded(state.is_lit ? 0.3 : 0.13), {.alpha = 0}, 14);
        plate(box, mix(palette::accent, palette::white, state.is_lit ? 0.25 : 0));
        ink = palette::space;
    } else if (kind == Button::chosen) {
        plate(box, mix(palette::control, palette::accent, state.is_lit ? 0.3 : 0.2), palette::accent);
        plate({box.x + 14, box.y + box.height - 6, box.width - 28, 3}, palette::accent, {.alpha = 0}, 1);
    } else if (kind == Button::disabled) {
        plate(box, palette::control.faded(0.4), palette::edge.faded(0.5));
        ink = palette::quiet.faded(0.8);
    } else {
        plate(box, mix(palette::control, palette::accent, state.is_lit ? 0.18 : 0),
              state.is_lit ? palette::accent : palette::edge);
    }
    text(box.centre(), label.substr(0, label.find("##")), {Font::body, ink, Align::centre, box.width - 20});
    const bool is_pressed = state.is_pressed || (kind == Button::primary && is_enter_free_ &&
                                                 !ignores_presses_ && !ImGui::GetIO().NavVisible);
    if (is_pressed) sound_.click();
    return is_pressed;
}

bool Ui::field(Box box, const char* id, std::string& value, const FieldStyle& style) const {
    plate(box, palette::space.faded(0.85));
    const double scale = frame_.lens.scale;
    ImGui::SetCursorScreenPos(to_imgui(frame_.lens(box.corner())));
    ImGui::SetNextItemWidth(static_cast<float>(box.width * scale));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        to_imgui(Vec2(14 * scale, (box.height * scale - size_px(Font::body)) / 2)));
    if (style.takes_focus && ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    // Only so that its glyphs are asked for.
    drawable(Font::body, style.is_secret ? "" : value);
    value.resize(style.max_bytes);
    const bool is_entered =
        ImGui::InputTextWithHint(id, style.hint.c_str(), value.data(), value.size() + 1,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll |
                                     (style.is_secret ? ImGuiInputTextFlags_Password : 0));
    value.resize(std::min(value.find('\0'), value.size()));
    ImGui::PopStyleVar();
    const bool is_lit = ImGui::IsItemActive() || (ImGui::IsItemFocused() && ImGui::GetIO().NavVisible);
    plate(box, {.alpha = 0}, is_lit ? palette::accent : palette::edge);
    return is_entered;
}

std::optional<int> Ui::dropdown(Box box, const std::string& id, const std::string& shown,
                                const std::vector<std::string>& items) const {
    if (items.empty()) {
        plate(box, palette::control.faded(0.35));
        text(box.from_left(14), shown, {.max_width = box.width - 28});
        return std::nullopt;
    }
    const Touch state = touch(box, id);
    plate(box, mix(palette::control, palette::accent, state.is_lit ? 0.18 : 0),
          state.is_lit ? palette::accent : palette::edge);
    text(box.from_left(14), shown, {.max_width = box.width - 48});
    const auto tip = [&](double x, double y) {
        return to_imgui(frame_.lens(box.from_right(19) + Vec2(x, y)));
    };
    ImGui::GetWindowDrawList()->AddTriangleFilled(tip(-5, -3), tip(5, -3), tip(0, 4),
                                                  packed(palette::accent));

    if (state.is_pressed) ImGui::OpenPopup(id.c_str());
    const double height = std::min(8 + 35.0 * static_cast<double>(items.size()), 430.0);
    // Under the box, or else over it, or else as near as the page allows.
    const bool fits_under = box.y + box.height + 4 + height <= page_size.y;
    const double top = fits_under ? box.y + box.height + 4 : std::max(8.0, box.y - 4 - height);
    ImGui::SetNextWindowPos(to_imgui(frame_.lens({box.x, top})));
    ImGui::SetNextWindowSizeConstraints(to_imgui(Vec2(box.width, 0) * frame_.lens.scale),
                                        to_imgui(Vec2(460, height) * frame_.lens.scale));
    if (!ImGui::BeginPopup(id.c_str(), ImGuiWindowFlags_NoMove)) return std::nullopt;

    std::optional<int> chosen;
    for (int index = 0; index < std::ssize(items); ++index) {
        // The words are drawn apart from the control, since ImGui would read "##" in a player's name as
        // markup.
        const Vec2 corner(ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y);
        ImGui::PushID(index);
        const double width = std::max(box.width - 24, width_of(items[index], Font::body));
        const bool is_clicked = ImGui::Selectable("", false, 0, to_imgui(Vec2(width * frame_.lens.scale, 0)));
        if (is_clicked ||
            (ImGui::IsItemFocused() && was_pressed(ImGuiKey_Enter) && !ImGui::IsWindowAppearing()))
            chosen = index;
        if (items[index] == shown) ImGui::SetItemDefaultFocus();
        ImGui::PopID();
        ImGui::GetWindowDrawList()->AddText(to_imgui(corner),
                                            packed(items[index] == shown ? palette::accent : palette::text),
                                            drawable(Font::body, items[index]).c_str());
    }
    if (chosen) {
        ImGui::CloseCurrentPopup();
        sound_.click();
    }
    ImGui::EndPopup();
    return chosen;
}

std::optional<int> Ui::paging(int page, int pages, const char* back, const char* on) const {
    if (pages <= 1) return std::nullopt;
    const bool goes_back = button({470, 640, 110, 48}, back, page > 0 ? Button::plain : Button::disabled);
    text({page_centre.x, 664}, fmt::format("{} of {}", page + 1, pages),
         {.colour = palette::quiet, .align = Align::centre});
    if (button({700, 640, 110, 48}, on, page + 1 < pages ? Button::plain : Button::disabled)) return page + 1;
    return goes_back ? std::optional(page - 1) : std::nullopt;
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
