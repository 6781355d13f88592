#include <fmt/format.h>

#include "client/net/lobby.h"
#include "client/ui/art.h"
#include "client/ui/screens.h"

namespace periapsis {
namespace {

constexpr double left = 300;
constexpr double width = 680;

bool is_mine(const RoomView& view, const pb::Standing& standing) {
    return std::ranges::count(view.my_seats, static_cast<int>(standing.seat())) > 0;
}

void show_headline(const Ui& ui, const RoomView& view) {
    std::vector<std::string> winners;
    Colour colour = palette::text;
    bool i_won = false;
    for (const pb::Standing& standing : view.room.standings()) {
        if (!standing.won()) continue;
        winners.push_back(standing.name());
        colour = palette::side(static_cast<int>(standing.side()));
        i_won = i_won || is_mine(view, standing);
    }
    ui.canvas().glow({page_centre.x, 110}, 380, light(colour, 0.22));
    const bool is_personal = view.my_seats.size() == 1;
    ui.text({page_centre.x, 92}, is_personal ? (i_won ? "VICTORY" : "DEFEAT") : "MATCH OVER",
            {.font = Font::huge, .align = Align::centre});
    if (winners.empty()) return;
    ui.text({page_centre.x, 172},
            fmt::format("{} {}", fmt::join(winners, " and "), winners.size() == 1 ? "wins" : "win"),
            {Font::heading, colour, Align::centre, 1100});
}

void show_table(const Ui& ui, const RoomView& view) {
    ui.text({left + 510, 236}, "Score", {Font::small, palette::quiet, Align::centre});
    ui.text({left + 610, 236}, "Matches won", {Font::small, palette::quiet, Align::centre});
    const double pitch = 296.0 / std::max(4, view.room.standings_size());
    Box row{left, 254, width, pitch - 8};
    for (const pb::Standing& standing : view.room.standings()) {
        const Colour colour = palette::side(static_cast<int>(standing.side()));
        ui.canvas().fill(row, solid(mix(palette::panel, colour, standing.won() ? 0.16 : 0), 0.92));
        ui.plate(row, {.alpha = 0}, standing.won() ? colour : palette::edge.faded(0.6), 3);
        draw_dart(ui.canvas(), row.from_left(40), -pi / 2, 15, colour);
        const double name_width = ui.text(row.from_left(78), standing.name(), {.max_width = 320});
        if (is_mine(view, standing)) ui.tag(row.from_left(88 + name_width), "You", palette::accent);
        ui.text(row.from_left(510), std::to_string(standing.score()),
                {Font::heading, colour, Align::centre, 90});
        if (standing.seat() < static_cast<unsigned>(view.room.seats_size())) {
            ui.text(row.from_left(610),
                    std::to_string(view.room.seats(static_cast<int>(standing.seat())).wins()),
                    {.align = Align::centre});
        }
        row.y += pitch;
    }
}

}  // namespace

bool show_results(const Ui& ui, const RoomView& view, bool& dismissed) {
    draw_quiet_backdrop(ui);
    show_headline(ui, view);
    show_table(ui, view);
    if (view.is_practice()) {
        ui.text(
            {page_centre.x, 576},
            fmt::format("Matches so far: you {}, the bots {}", view.room.people_wins(), view.room.bot_wins()),
            {.colour = palette::accent, .align = Align::centre});
    }
    ui.text({page_centre.x, 690}, fmt::format("Back to the lobby in {}", view.seconds_left(ui.now())),
            {Font::small, palette::quiet, Align::centre});

    const bool leaves = ui.button({left, 612, 150, 50}, "Leave");
    const bool starts = view.is_owner() && !view.room.listed();
    if (ui.button({left + 268, 612, 200, 50}, "Back to lobby") || ui.wants_back()) {
        dismissed = true;
        if (view.is_owner()) view.visit.request(to_lobby_request());
    }
    if (ui.button({left + width - 200, 612, 200, 50}, "Play again",
                  starts || !view.my_seats.empty() ? Button::primary : Button::disabled)) {
        dismissed = !starts;
        view.visit.request(starts ? start_request() : ready_request(true));
    }
    return leaves;
}

}  // namespace periapsis
