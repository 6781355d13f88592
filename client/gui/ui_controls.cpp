// The part of Ui that takes presses and typing.
#include <fmt/format.h>

#include "client/audio/director.h"
#include "client/gui/imgui_bridge.h"
#include "client/gui/wide_characters.h"

namespace periapsis {

Ui::Touch Ui::touch(Box box, const std::string& id) const {
    ImGui::SetCursorScreenPos(to_imgui(frame_.transform(box.corner())));
    // ImGui aborts on a button of no size.
    const bool is_clicked = ImGui::InvisibleButton(
        id.c_str(), to_imgui(glm::max(Vec2(box.width, box.height) * frame_.transform.scale, 1.0)),
        imgui_compat::takes_focus);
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
        rect({box.x - 4, box.y - 4, box.width + 8, box.height + 8},
             palette::accent.faded(state.is_lit ? 0.3 : 0.13), {.alpha = 0}, 14);
        rect(box, mix(palette::accent, palette::white, state.is_lit ? 0.25 : 0));
        ink = palette::space;
    } else if (kind == Button::chosen) {
        rect(box, mix(palette::control, palette::accent, state.is_lit ? 0.3 : 0.2), palette::accent);
        rect({box.x + 14, box.y + box.height - 6, box.width - 28, 3}, palette::accent, {.alpha = 0}, 1);
    } else if (kind == Button::disabled) {
        rect(box, palette::control.faded(0.4), palette::edge.faded(0.5));
        ink = palette::quiet.faded(0.8);
    } else {
        rect(box, mix(palette::control, palette::accent, state.is_lit ? 0.18 : 0),
             state.is_lit ? palette::accent : palette::edge);
    }
    text(box.centre(), label.substr(0, label.find("##")), {Font::body, ink, Align::centre, box.width - 20});
    const bool is_pressed = state.is_pressed || (kind == Button::primary && is_enter_free_ &&
                                                 !ignores_presses_ && !ImGui::GetIO().NavVisible);
    if (is_pressed) sound_.click();
    return is_pressed;
}

bool Ui::field(Box box, const char* id, std::string& value, const FieldStyle& style) const {
    rect(box, palette::space.faded(0.85));
    const double scale = frame_.transform.scale;
    ImGui::SetCursorScreenPos(to_imgui(frame_.transform(box.corner())));
    ImGui::SetNextItemWidth(static_cast<float>(box.width * scale));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        to_imgui(Vec2(14 * scale, (box.height * scale - size_px(Font::body)) / 2)));
    if (style.takes_focus && ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    // Called only to request the text's glyphs for the atlas.
    drawable(Font::body, style.is_secret ? "" : value);
    std::string edited = narrowed(value);
    edited.resize(style.max_bytes);
    const bool is_entered =
        ImGui::InputTextWithHint(id, style.hint.c_str(), edited.data(), edited.size() + 1,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll |
                                     (style.is_secret ? ImGuiInputTextFlags_Password : 0));
    value = widened(edited.c_str());
    ImGui::PopStyleVar();
    const bool is_lit = ImGui::IsItemActive() || (ImGui::IsItemFocused() && ImGui::GetIO().NavVisible);
    rect(box, {.alpha = 0}, is_lit ? palette::accent : palette::edge);
    return is_entered;
}

std::optional<int> Ui::dropdown(Box box, const std::string& id, const std::string& shown,
                                const std::vector<std::string>& items) const {
    if (items.empty()) {
        rect(box, palette::control.faded(0.35));
        text(box.from_left(14), shown, {.max_width = box.width - 28});
        return std::nullopt;
    }
    const Touch state = touch(box, id);
    rect(box, mix(palette::control, palette::accent, state.is_lit ? 0.18 : 0),
         state.is_lit ? palette::accent : palette::edge);
    text(box.from_left(14), shown, {.max_width = box.width - 48});
    const auto tip = [&](double x, double y) {
        return to_imgui(frame_.transform(box.from_right(19) + Vec2(x, y)));
    };
    ImGui::GetWindowDrawList()->AddTriangleFilled(tip(-5, -3), tip(5, -3), tip(0, 4),
                                                  packed(palette::accent));

    if (state.is_pressed) ImGui::OpenPopup(id.c_str());
    const double height = std::min(8 + 35.0 * static_cast<double>(items.size()), 430.0);
    // Under the box, or else over it, or else as near as the page allows.
    const bool fits_under = box.y + box.height + 4 + height <= page_size.y;
    const double top = fits_under ? box.y + box.height + 4 : std::max(8.0, box.y - 4 - height);
    ImGui::SetNextWindowPos(to_imgui(frame_.transform({box.x, top})));
    ImGui::SetNextWindowSizeConstraints(to_imgui(Vec2(box.width, 0) * frame_.transform.scale),
                                        to_imgui(Vec2(460, height) * frame_.transform.scale));
    if (!ImGui::BeginPopup(id.c_str(), ImGuiWindowFlags_NoMove)) return std::nullopt;

    std::optional<int> chosen;
    for (int index = 0; index < std::ssize(items); ++index) {
        // The text is drawn separately, since ImGui would read "##" in a player's name as markup.
        const Vec2 corner(ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y);
        ImGui::PushID(index);
        const double width = std::max(box.width - 24, width_of(items[index], Font::body));
        const bool is_clicked =
            ImGui::Selectable("", false, 0, to_imgui(Vec2(width * frame_.transform.scale, 0)));
        if (is_clicked || (ImGui::IsItemFocused() && ImGui::IsKeyPressed(ImGuiKey_Enter, false) &&
                           !ImGui::IsWindowAppearing()))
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

}  // namespace periapsis
