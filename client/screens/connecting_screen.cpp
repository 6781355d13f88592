#include "client/gfx/art.h"
#include "client/screens/screens.h"

namespace periapsis {

bool show_connecting(const Ui& ui, const ClientSession& session) {
    const Vec2 hole{page_centre.x, 280};
    draw_stars(ui.canvas(), ui.time_s());
    draw_black_hole(ui.canvas(), hole, 20, 60, palette::ember, ui.time_s());
    const double angle = ui.time_s() * 3;
    ui.canvas().arc(hole, 78, angle - 1.3, 1.2, 2.5, light(palette::accent, 0.5));
    draw_dart(ui.canvas(), hole + heading(angle) * 78.0, angle + pi / 2, 12, palette::accent);

    std::string words = "Connecting to " + to_string(session.intent().server.address);
    if (session.state().welcome) words = "Waiting for the server";
    if (session.intent().is_practice) words = "Setting up practice";
    ui.text({page_centre.x, 430}, words + "…", {.align = Align::centre});
    return ui.button(box_around({page_centre.x, 500}, {170, 48}), "Cancel") || ui.wants_back();
}

}  // namespace periapsis
