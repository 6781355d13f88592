#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/audio/director.h"
#include "client/games/catalog.h"
#include "client/gfx/art.h"
#include "client/net/lobby.h"
#include "client/screens/screens.h"

namespace periapsis {
namespace {

constexpr double table_left = 300;
constexpr double table_width = 680;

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

void show_summary(const Ui& ui, const Summary& summary) {
    ui.canvas().glow({page_centre.x, 110}, 380, light(palette::accent, 0.18));
    ui.text({page_centre.x, 92}, summary.headline, {.font = Font::huge, .align = Align::centre});
    ui.text({page_centre.x, 172}, summary.line, {Font::heading, palette::accent, Align::centre, 1100});
}

void show_table(const Ui& ui, const RoomView& view, const Summary& summary) {
    const TallyKind tally = view.client_game().tally;
    const double score_x = tally == TallyKind::none ? 590 : 500;
    ui.text({table_left + score_x, 236}, view.client_game().score_heading,
            {Font::small, palette::quiet, Align::centre});
    if (tally != TallyKind::none)
        ui.text({table_left + 610, 236}, tally == TallyKind::wins ? "Matches won" : "Rounds lost",
                {Font::small, palette::quiet, Align::centre});
    const double pitch = 296.0 / std::max(4, view.room.standings_size());
    Box row{table_left, 254, table_width, pitch - 8};
    for (const pb::Standing& standing : view.room.standings()) {
        const Colour colour = palette::side(static_cast<int>(standing.side()));
        ui.canvas().fill(row, solid(mix(palette::panel, colour, standing.won() ? 0.16 : 0), 0.92));
        ui.rect(row, {.alpha = 0}, standing.won() ? colour : palette::edge.faded(0.6), 3);
        view.client_game().draw_token(ui.canvas(), row.from_left(40), static_cast<int>(standing.side()),
                                      colour);
        Vec2 name_place = row.from_left(78);
        if (const auto detail = summary.details_by_seat.find(static_cast<int>(standing.seat()));
            detail != summary.details_by_seat.end()) {
            ui.text(name_place + Vec2(0, 14), detail->second,
                    {Font::small, palette::quiet, Align::left, 420});
            name_place.y -= 13;
        }
        name_place.x += ui.text(name_place, standing.name(), {.max_width = 320}) + 10;
        if (is_mine(view, standing)) ui.tag(name_place, "You", palette::accent);
        ui.text(row.from_left(score_x), std::to_string(standing.score()),
                {Font::heading, colour, Align::centre, 150});
        if (tally != TallyKind::none && standing.seat() < static_cast<unsigned>(view.room.seats_size())) {
            const pb::Seat& seat = view.room.seats(static_cast<int>(standing.seat()));
            ui.text(row.from_left(610),
                    std::to_string(tally == TallyKind::wins ? seat.wins() : seat.losses()),
                    {.align = Align::centre});
        }
        row.y += pitch;
    }
}

}  // namespace

bool show_results(const Ui& ui, const RoomView& view, Outcome& outcome, bool& dismissed) {
    draw_quiet_backdrop(ui.canvas(), ui.time_s());
    // A spectator shares in the winner's fanfare, and a new best score earns one too.
    const bool has_won = std::ranges::any_of(view.room.standings(), [&view](const pb::Standing& standing) {
        return standing.won() && (view.my_seats.empty() || is_mine(view, standing));
    });
    ui.sound().results(
        has_won || (outcome.summary && outcome.best_before && outcome.summary->score > *outcome.best_before));
    if (outcome.summary) {
        show_summary(ui, *outcome.summary);
    } else {
        show_headline(ui, view);
    }
    show_table(ui, view, outcome.summary.value_or(Summary()));
    if (outcome.summary && outcome.best_before &&
        std::max(outcome.summary->score, *outcome.best_before) > 0) {
        const bool is_record = outcome.summary->score > *outcome.best_before;
        ui.text({page_centre.x, 576},
                is_record ? fmt::format("A new best score: {}", outcome.summary->score)
                          : fmt::format("Your best score is {}", *outcome.best_before),
                {.colour = is_record ? palette::good : palette::accent, .align = Align::centre});
    } else if (view.is_practice() && !outcome.summary) {
        ui.text(
            {page_centre.x, 576},
            fmt::format("Matches so far: you {}, the bots {}", view.room.people_wins(), view.room.bot_wins()),
            {.colour = palette::accent, .align = Align::centre});
    }
    ui.text({page_centre.x, 690}, fmt::format("Back to the lobby in {}", view.seconds_left(ui.now())),
            {Font::small, palette::quiet, Align::centre});

    const bool leaves = ui.button({table_left, 612, 150, 50}, "Leave");
    const bool starts = view.is_owner() && !view.room.listed();
    // Unless the game takes turns, R may be a fire key that is still being pressed.
    const bool takes_keys = ui.takes_presses() || view.client_game().takes_turns;
    Next next = std::exchange(outcome.next, Next::nothing);
    if (takes_keys && ui.keys().was_pressed(rematch_shortcut)) next = Next::rematch;
    if (takes_keys && ui.keys().was_pressed(line_up_shortcut)) next = Next::lobby;
    const bool may_play = starts || !view.my_seats.empty();
    if (ui.button({table_left + 268, 612, 200, 50}, "Back to lobby") || ui.wants_back() ||
        next == Next::lobby) {
        dismissed = true;
        if (view.is_owner()) view.session.request(to_lobby_request());
    }
    if (ui.button({table_left + table_width - 200, 612, 200, 50}, "Play again",
                  may_play ? Button::primary : Button::disabled) ||
        (may_play && next == Next::rematch)) {
        dismissed = !starts;
        view.session.request(starts ? start_request() : ready_request(true));
    }
    return leaves;
}

}  // namespace periapsis
