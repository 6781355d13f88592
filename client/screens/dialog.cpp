#include "client/screens/dialog.h"

namespace periapsis {

Answer show_dialog(const Ui& ui, Dialog& dialog) {
    constexpr double width = 620;
    constexpr double margin = 36;
    constexpr double inner = width - 2 * margin;
    const double text_height = ui.paragraph_height(dialog.text, inner);
    const Box box = box_around(page_centre, {width, 200 + text_height + (dialog.asks_password ? 64 : 0)});
    ui.rect(box, palette::panel.faded(0.97), palette::edge, 18);
    ui.text({box.x + margin, box.y + 50}, dialog.title, {.font = Font::heading, .max_width = inner});
    ui.paragraph({box.x + margin, box.y + 88}, inner, dialog.text, palette::quiet);

    bool accepts =
        dialog.asks_password &&
        ui.field({box.x + margin, box.y + 106 + text_height, inner, 46}, "##password", dialog.typed,
                 {.hint = "Password", .max_bytes = 256, .is_secret = true, .takes_focus = true});
    const Box right{box.x + width - margin - 230, box.y + box.height - 82, 230, 48};
    const Box left{right.x - 186, right.y, 170, 48};
    const bool prefers_back = dialog.accept.empty() || dialog.is_risky;
    const bool declines = ui.button(dialog.accept.empty() ? right : left, dialog.decline,
                                    prefers_back ? Button::primary : Button::plain);
    if (!dialog.accept.empty())
        accepts = ui.button(right, dialog.accept, prefers_back ? Button::plain : Button::primary) || accepts;

    if (accepts) return Answer::accepted;
    return declines || ui.wants_back() ? Answer::declined : Answer::none;
}

}  // namespace periapsis
