
#include "client/games/catalog.h"
#include "client/gfx/art.h"
#include "client/net/lobby.h"
#include "client/screens/screens.h"

namespace periapsis {
namespace {

struct Heading {
    double x;
    const char* words;
};
constexpr std::array<Heading, 6> headings{
    {{20, "Code"}, {120, "Owner"}, {370, "Game"}, {600, "People"}, {700, "Bots"}, {785, "Now"}}};

void show_row(const Ui& ui, Box row, const pb::RoomList::Entry& room, ClientSession& session) {
    const ClientGame* game = find_client_game(room.game());
    const bool is_playing = is_in_match(room.phase());
    const std::array<std::string, headings.size()> cells{room.code(),
                                                         room.owner(),
                                                         game != nullptr ? game->title : room.game(),
                                                         std::to_string(room.humans()),
                                                         std::to_string(room.bots()),
                                                         is_playing ? "Playing" : "In lobby"};
    ui.rect(row, palette::panel.faded(0.92), palette::edge.faded(0.6));
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const double room_for_it = (i + 1 < cells.size() ? headings[i + 1].x : 895) - headings[i].x - 14;
        ui.text(row.from_left(headings[i].x), cells[i],
                {.colour = i == 0 ? palette::accent : palette::text, .max_width = room_for_it});
    }

    const bool has_seat = room.free_seats() > 0;
    const Box join{row.x + 900, row.y + 6, 100, row.height - 12};
    const Box watch{row.x + 1010, join.y, 100, join.height};
    if (ui.button(join, (has_seat ? "Join##" : "Full##") + room.code(),
                  has_seat ? Button::plain : Button::disabled)) {
        session.enter(to_join(room.code()));
    }
    if (ui.button(watch, "Watch##" + room.code())) session.enter(to_join(room.code(), true));
}

}  // namespace

bool show_room_list(const Ui& ui, ClientSession& session) {
    const pb::RoomList list = session.room_list().value_or(pb::RoomList());
    draw_quiet_backdrop(ui.canvas(), ui.time_s());
    ui.text({80, 62}, "Public rooms", {Font::heading});
    ui.text({80, 98}, "on " + to_string(session.intent().server.address), {.colour = palette::quiet});

    if (list.rooms().empty()) {
        ui.text({page_centre.x, 330}, "There are no public rooms just now.", {.align = Align::centre});
        ui.text({page_centre.x, 364}, "Open one, and anyone on this server can drop in.",
                {.colour = palette::quiet, .align = Align::centre});
    } else {
        for (const Heading& heading : headings)
            ui.text({80 + heading.x, 146}, heading.words, {Font::small, palette::quiet});
    }
    for (int i = 0; i < list.rooms_size(); ++i)
        show_row(ui, {80, 164.0 + 57 * i, 1120, 52}, list.rooms(i), session);

    if (const auto page =
            ui.paging(static_cast<int>(list.page()), static_cast<int>(list.pages()), "Previous", "Next"))
        session.turn_to_page(*page);
    if (ui.button({950, 640, 250, 48}, "Open a public room",
                  list.rooms().empty() ? Button::primary : Button::plain)) {
        session.enter(to_create(session.intent().game, true));
    }
    return ui.button({80, 640, 130, 48}, "Back") || ui.wants_back();
}

}  // namespace periapsis
