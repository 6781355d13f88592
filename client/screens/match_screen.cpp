#include "client/screens/match_screen.h"

#include <fmt/format.h>

#include "client/audio/director.h"
#include "client/games/catalog.h"
#include "client/gfx/art.h"
#include "client/input/keys.h"
#include "client/net/lobby.h"
#include "client/screens/overlay.h"
#include "client/screens/page.h"

namespace periapsis {
namespace {

void dim(const Ui& ui, double share) {
    ui.rect(ui.canvas().window(), palette::space.faded(share), {.alpha = 0}, 0);
}

}  // namespace

bool MatchScreen::show(const Ui& ui, const RoomView& view) {
    run_scene(ui, view);
    if (view.room.phase() == pb::PREROLL) ui.sound().preroll(view.seconds_left(ui.now()));
    if (ui.wants_back() || ui.keys().was_pressed(menu_shortcut)) set_menu_open(!has_menu_open_, view);
    // A public room does not pause by itself, since someone may join.
    const bool needs_player = !view.room.listed() && !(scene_ && scene_->plays_itself());
    if (ui.keys().lost_focus() && view.plays_alone() && needs_player) set_menu_open(true, view);
    if (has_menu_open_) return show_menu(ui, view);

    if (view.room.phase() == pb::PREROLL && !view.room.paused()) {
        dim(ui, 0.72);
        ui.text({page_centre.x, 270}, "GAME STARTING",
                {.font = Font::heading, .colour = palette::accent, .align = Align::centre});
        ui.text({page_centre.x, 360}, std::to_string(view.seconds_left(ui.now())),
                {.font = Font::huge, .align = Align::centre});
        ui.text({page_centre.x, 450}, view.client_game().motto, {.align = Align::centre});
    } else if (view.room.paused()) {
        dim(ui, 0.5);
        ui.text(page_centre, "PAUSED", {.font = Font::huge, .align = Align::centre});
        if (!view.my_seats.empty())
            ui.hints({page_centre.x, 450}, {{"Esc", "then Resume, to play on"}}, palette::accent);
    }
    if (view.my_seats.empty()) {
        ui.caption({16, 702}, view.has_free_seat() ? "Watching. Enter takes a seat" : "Watching",
                   palette::accent, Align::left);
        if (view.has_free_seat() &&
            (ui.keys().was_pressed(Keys::Key::Enter) ||
             (ui.keys().pad_input(0, 1).value_or(Input{}).pressed & first_button) != 0))
            view.session.request(players_request(1));
    }
    run_advice_panel(ui, view);
    if (!view.is_practice()) draw_ping(ui, {1264, 679}, view.session.link_quality());
    ui.caption({1264, 702},
               view.is_practice() ? "Esc: pause" : fmt::format("Room {} · Esc: menu", view.room.code()),
               palette::quiet, Align::right);
    return false;
}

void MatchScreen::run_scene(const Ui& ui, const RoomView& view) {
    const std::shared_ptr<const MatchInfo> drawn = picture_.match;
    // While it reconnects, the last picture stays.
    if (!view.session.draw(ui.now(), picture_)) picture_.events.clear();
    // After a reconnect the server describes the same match again, and the scene keeps the player's aim.
    if (picture_.match != drawn && (!drawn || *picture_.match != *drawn))
        scene_ = make_scene(*picture_.match);
    draw_stars(ui.canvas(), ui.time_s());
    if (!scene_) return;
    const bool is_covered = has_menu_open_ || view.room.phase() == pb::PREROLL || view.room.paused();
    if (!has_menu_open_ && toggles_insight(ui.keys(), view.room.game())) shows_insight_ = !shows_insight_;
    const SceneFrame frame{.picture = picture_,
                           .seats = labels_of(roster_of(view.room, view.me), ui.keys()),
                           .is_covered = is_covered,
                           .my_seats = view.my_seats,
                           .is_owner = view.is_owner(),
                           .shows_insight = shows_insight_};
    scene_->draw(ui, frame);
    if (view.room.phase() == pb::PLAYING) ui.sound().match(picture_, view.my_seats, view.room.paused());

    SceneOutput output{std::vector<Input>(view.my_seats.size()), view.session.latched_buttons()};
    if (!has_menu_open_) scene_->control(ui, frame, output);
    view.session.set_inputs(output.inputs, shows_insight_);
    for (const auto& [player, command] : output.commands) view.session.give(player, command);
    if (output.option) view.session.request(option_request(output.option->first, output.option->second));
    if (output.next == Next::nothing) return;
    // A decided match must be counted first, so the request waits for the results screen.
    if (const auto summary = scene_->summary(); summary && summary->is_decided) {
        next_ = output.next;
    } else if (view.is_owner() && view.plays_alone()) {
        view.session.request(to_lobby_request());
        if (output.next == Next::rematch) view.session.request(start_request());
    }
}

void MatchScreen::set_menu_open(bool is_open, const RoomView& view) {
    has_menu_open_ = is_open;
    if (is_open ? view.plays_alone() : view.room.paused() || view.plays_alone())
        view.session.request(pause_request(is_open));
}

bool MatchScreen::show_menu(const Ui& ui, const RoomView& view) {
    dim(ui, 0.6);
    const bool may_end = view.is_owner() && view.plays_alone();
    const Box panel = box_around(page_centre, {400, (view.is_practice() ? 318 : 456) + (may_end ? 62 : 0)});
    ui.rect(panel, palette::panel.faded(0.97), palette::edge, 18);
    ui.text({page_centre.x, panel.y + 52}, view.room.paused() ? "Paused" : "The match goes on",
            {Font::heading, palette::text, Align::centre, 340});

    Box row{panel.x + 36, panel.y + 100, panel.width - 72, 50};
    if (ui.button(row, "Resume", Button::primary)) set_menu_open(false, view);
    row.y += 70;
    if (ui.button({row.x, row.y, 158, row.height}, "How to play"))
        view.page = open_how_to(view.client_game());
    if (ui.button({row.x + 170, row.y, 158, row.height}, "Settings")) view.page = open_settings(view.profile);
    if (!view.is_practice()) {
        row.y += 62;
        invite_button(ui, row, view);
        row.y += 62;
        say_menu(ui, {row.x, row.y, 158, row.height}, view);
        people_menu(ui, {row.x + 170, row.y, 158, row.height}, view);
    }
    if (may_end &&
        ui.button({row.x, panel.y + panel.height - 146, row.width, row.height}, "Back to the lobby"))
        view.session.request(to_lobby_request());
    return ui.button({row.x, panel.y + panel.height - 84, row.width, row.height},
                     view.is_practice() ? "Main menu" : "Leave the room");
}

}  // namespace periapsis
