#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/games/catalog.h"
#include "client/gfx/art.h"
#include "client/input/keys.h"
#include "client/net/lobby.h"
#include "client/screens/overlay.h"
#include "client/screens/page.h"
#include "client/screens/screens.h"

namespace periapsis {
namespace {

using Settings = google::protobuf::RepeatedPtrField<pb::Setting>;

constexpr Box seats_area{80, 146, 770, 368};
constexpr Box options_area{874, 146, 326, 368};

int index_of(const pb::Option& option, const Settings& settings) {
    const std::string value = value_of(settings, option.key());
    for (int index = 0; index < option.choices_size(); ++index) {
        if (option.choices(index).value() == value) return index;
    }
    return -1;
}

// Returns the value chosen.
std::optional<std::string> option_menu(const Ui& ui, Box box, const std::string& id, const pb::Option& option,
                                       const Settings& settings, bool is_mine) {
    std::vector<std::string> labels;
    for (const pb::Choice& choice : option.choices())
        labels.push_back(choice.label() + (choice.is_unavailable() ? " (unavailable)" : ""));
    const int current = index_of(option, settings);
    const std::string shown = current >= 0 ? labels[current] : value_of(settings, option.key());
    const auto chosen =
        ui.dropdown(box, id + option.key(), shown, is_mine ? labels : std::vector<std::string>());
    return chosen ? std::optional(option.choices(*chosen).value()) : std::nullopt;
}

bool applies(const pb::Option& option, const RoomView& view, const pb::Seat& seat) {
    const pb::Setting& needed = option.only_with();
    return seat.use() != pb::SEAT_OFF && (seat.member() != 0 || !option.people_only()) &&
           (!option.has_only_with() || value_of(view.room.options(), needed.key()) == needed.value());
}

int side_of(const RoomView& view, int number) {
    const pb::Seat& seat = view.room.seats(number);
    for (const pb::Option& option : view.game.seat_options()) {
        if (option.is_side() && applies(option, view, seat)) return index_of(option, seat.options());
    }
    return number;
}

void seat_menu(const Ui& ui, Box box, const RoomView& view, int number) {
    const pb::Seat& seat = view.room.seats(number);
    std::vector<std::string> items{"Open", "Off"};
    std::string shown = items[seat.use() == pb::SEAT_OFF ? 1 : 0];
    for (const pb::Choice& bot : view.game.bots()) {
        items.push_back(bot.label());
        if (seat.use() == pb::SEAT_BOT && seat.bot() == bot.value()) shown = bot.label();
    }
    const auto chosen = ui.dropdown(box, fmt::format("seat {}", number), shown, items);
    if (!chosen) return;
    view.session.request(*chosen < 2
                             ? seat_request(number, *chosen == 0 ? pb::SEAT_OPEN : pb::SEAT_OFF)
                             : seat_request(number, pb::SEAT_BOT, view.game.bots(*chosen - 2).value()));
}

std::vector<std::pair<std::string, Colour>> tags_of(const Keys& keys, const RoomView& view,
                                                    const pb::Seat& seat) {
    std::vector<std::pair<std::string, Colour>> tags;
    const ClientGame& game = view.client_game();
    if (const pb::Member* member = find_member(view.room, seat.member())) {
        const auto players = static_cast<int>(view.my_seats.size());
        if (member->id() == view.me) {
            tags.emplace_back(players == 1 ? "You"
                              : game.takes_turns
                                  ? "Here"
                                  : keys.names_for(static_cast<int>(seat.player()), players).move,
                              palette::accent);
        }
        if (member->id() == view.room.owner() && seat.player() == 0 && !view.is_practice())
            tags.emplace_back("Owner", palette::side(3));
        if (view.session.muted().contains(member->id())) tags.emplace_back("Muted", palette::quiet);
        if (member->away()) tags.emplace_back("Reconnecting", palette::ember);
        if (member->ready() && !member->away()) tags.emplace_back("Ready", palette::good);
    }
    if (game.tally == TallyKind::wins && seat.wins() > 0)
        tags.emplace_back(fmt::format("{} won", seat.wins()), palette::text);
    if (game.tally == TallyKind::losses && seat.losses() > 0)
        tags.emplace_back(fmt::format("{} lost", seat.losses()), palette::text);
    return tags;
}

void describe_seat(const Ui& ui, Box row, const RoomView& view, const pb::Seat& seat) {
    if (seat.use() == pb::SEAT_OFF) {
        ui.text(row.from_left(78), "Off", {.colour = palette::quiet});
        return;
    }
    // No one can join a practice room, so there a bot that fills a seat is simply a bot.
    const bool is_bot =
        seat.member() == 0 && (seat.use() == pb::SEAT_BOT || (view.is_practice() && !seat.name().empty()));
    const bool is_open = seat.member() == 0 && !is_bot;
    ui.text(row.from_left(78) - Vec2(0, std::min(14.0, row.height * 0.23)),
            is_open ? "Open seat" : seat.name(),
            {.colour = is_open ? palette::quiet : palette::text, .max_width = 320});

    Vec2 next = row.from_left(78) + Vec2(0, std::min(15.0, row.height * 0.22));
    if (is_open) {
        next.x += 6 + ui.text(next,
                              seat.name().empty() ? "Empty, unless you choose a bot"
                                                  : "A bot plays until someone joins",
                              {Font::small, palette::quiet.faded(0.8), Align::left, 290});
    }
    if (is_bot) next.x += ui.tag(next, "Bot", palette::quiet) + 6;
    for (const auto& [words, colour] : tags_of(ui.keys(), view, seat))
        next.x += ui.tag(next, words, colour) + 6;
}

void show_seat(const Ui& ui, Box row, const RoomView& view, int number) {
    const pb::Seat& seat = view.room.seats(number);
    const Colour colour = palette::side(side_of(view, number));
    const bool is_off = seat.use() == pb::SEAT_OFF;
    ui.canvas().fill(row, solid(palette::panel, is_off ? 0.5 : 0.92));
    ui.rect(row, {.alpha = 0}, seat.member() != 0 ? colour.faded(0.6) : palette::edge.faded(0.6), 3);
    if (!is_off)
        view.client_game().draw_token(
            ui.canvas(), row.from_left(40), side_of(view, number),
            colour.faded(seat.member() != 0 || seat.use() == pb::SEAT_BOT ? 1 : 0.35));
    describe_seat(ui, row, view, seat);

    Box menu{row.x + row.width - 196, row.centre().y - 21, 180, 42};
    if (seat.member() == 0 && view.is_owner()) {
        seat_menu(ui, menu, view, number);
        menu = {menu.x - 150, menu.y, 142, menu.height};
    }
    for (const pb::Option& option : view.game.seat_options()) {
        if (!applies(option, view, seat)) continue;
        const bool is_mine = seat.member() == view.me || (view.is_owner() && !option.people_only());
        if (const auto value =
                option_menu(ui, menu, std::to_string(number), option, seat.options(), is_mine)) {
            view.session.request(seat_option_request(number, option.key(), *value));
        }
        menu = {menu.x - 150, menu.y, 142, menu.height};
    }
}

void show_options(const Ui& ui, const RoomView& view) {
    ui.rect(options_area, palette::panel.faded(0.92), palette::edge.faded(0.6), 3);
    const double pitch =
        std::min(86.0, (options_area.height - 16) /
                           std::max(1, view.game.options_size() + (view.is_practice() ? 0 : 1)));
    Box menu{options_area.x + 20, options_area.y + pitch / 2 - 1, options_area.width - 40,
             std::min(42.0, pitch - 32)};
    const auto caption = [&](const std::string& words) {
        ui.text({menu.x, menu.y - 14}, words, {Font::small, palette::quiet});
    };
    for (const pb::Option& option : view.game.options()) {
        caption(option.label());
        if (const auto value = option_menu(ui, menu, "room", option, view.room.options(), view.is_owner())) {
            view.session.request(option_request(option.key(), *value));
        }
        menu.y += pitch;
    }
    if (view.is_practice()) return;
    caption("Newcomers");
    const std::vector<std::string> lock_choices{"May join", "Locked out"};
    const auto door = ui.dropdown(menu, "lock", lock_choices[view.room.locked() ? 1 : 0],
                                  view.is_owner() ? lock_choices : std::vector<std::string>());
    if (door) view.session.request(lock_request(*door == 1));
}

void show_header(const Ui& ui, const RoomView& view) {
    const double title_width =
        ui.text({80, 62}, view.game.title(), {.font = Font::heading, .max_width = 480});
    std::vector<std::string> titles;
    for (const pb::GameInfo& game : view.welcome.games()) titles.push_back(game.title());
    if (view.is_owner() && titles.size() > 1) {
        const auto chosen = ui.dropdown({100 + title_width, 42, 170, 42}, "game", "Other games", titles);
        if (chosen) view.session.request(game_request(view.welcome.games(*chosen).id()));
    }

    const std::string place = fmt::format("{} room on {}", view.room.listed() ? "Public" : "Private",
                                          to_string(view.session.intent().server.address));
    ui.text({80, 98}, view.is_practice() ? "Practice, on this computer" : place,
            {.colour = palette::quiet, .max_width = 700});
    if (view.is_practice()) return;
    draw_ping(ui, {options_area.x + options_area.width, 120}, view.session.link_quality());
    ui.text({options_area.x, 48}, "Room code", {Font::small, palette::quiet});
    ui.text({options_area.x, 82}, view.room.code(),
            {.font = Font::heading, .colour = palette::accent, .max_width = 160});
    invite_button(ui, {1046, 54, 154, 46}, view);
}

std::string status_line(const Ui& ui, const RoomView& view) {
    const pb::Member* owner = find_member(view.room, view.room.owner());
    if (view.room.phase() == pb::LOBBY && view.room.has_next_phase_ms())
        return fmt::format("Starting in {}…", view.seconds_left(ui.now()));
    if (view.room.listed()) return "The match starts once half of the players are ready.";
    if (view.is_owner() || owner == nullptr)
        return view.is_practice() ? "" : "Share the code, and start when everyone is in.";
    return fmt::format("{} will start the match.", owner->name());
}

void show_notes(const Ui& ui, const RoomView& view) {
    std::vector<std::string> watchers;
    for (const pb::Member& member : view.room.members()) {
        if (seats_of(view.room, member.id()).empty())
            watchers.push_back(member.id() == view.me ? "you" : member.name());
    }

    ui.paragraph({80, 526}, seats_area.width, view.client_game().summary, palette::quiet, Font::small);
    if (!watchers.empty())
        ui.text({80, 600}, fmt::format("Watching: {}", fmt::join(watchers, ", ")), {.max_width = 560});
    ui.text({1200, 600}, status_line(ui, view), {Font::body, palette::accent, Align::right, 540});
}

void seats_here_menu(const Ui& ui, Box box, const RoomView& view) {
    std::vector<std::string> items{"Just watching", "1 player here"};
    const int most =
        std::min(view.client_game().takes_turns ? max_seats : max_local_players, view.room.seats_size());
    for (int count = 1; count <= most && ui.takes_presses(); ++count) {
        if (ui.keys().was_pressed(static_cast<Keys::Key>(Keys::Key::Num0 + count)))
            view.session.request(players_request(count));
    }
    for (int count = 2; count <= most; ++count) items.push_back(fmt::format("{} players here", count));
    const std::string shown = items[std::min(view.my_seats.size(), items.size() - 1)];
    if (const auto count = ui.dropdown(box, "players", shown, items))
        view.session.request(players_request(*count));
}

void main_buttons(const Ui& ui, const RoomView& view) {
    const Box main{1000, 634, 200, 54};
    const pb::Member* me = find_member(view.room, view.me);
    const bool is_ready = me != nullptr && me->ready();
    const bool starts = view.is_owner() && (!view.room.listed() || view.my_seats.empty());
    if (starts) {
        if (ui.button(main, "Start", Button::primary)) view.session.request(start_request());
    } else if (view.my_seats.empty()) {
        const bool has_seat = view.has_free_seat();
        if (ui.button(main, has_seat ? "Take a seat" : "No free seat",
                      has_seat ? Button::primary : Button::disabled))
            view.session.request(players_request(1));
    } else if (ui.button(main, is_ready ? "Not ready###ready" : "Ready###ready",
                         is_ready ? Button::plain : Button::primary)) {
        view.session.request(ready_request(!is_ready));
    }
    if (view.is_owner() && !starts && ui.button({848, 640, 140, 48}, "Start now"))
        view.session.request(start_request());
}

}  // namespace

bool show_lobby(const Ui& ui, const RoomView& view) {
    draw_quiet_backdrop(ui.canvas(), ui.time_s());
    show_header(ui, view);
    const double pitch = (seats_area.height + 8) / std::max(4, view.room.seats_size());
    for (int number = 0; number < view.room.seats_size(); ++number) {
        show_seat(ui, {seats_area.x, seats_area.y + pitch * number, seats_area.width, pitch - 8}, view,
                  number);
    }
    show_options(ui, view);
    show_notes(ui, view);

    const bool leaves = ui.button({80, 640, 120, 48}, "Leave");
    seats_here_menu(ui, {212, 640, 196, 48}, view);
    if (!view.is_practice()) {
        say_menu(ui, {420, 640, 110, 48}, view);
        people_menu(ui, {542, 640, 130, 48}, view);
    }
    if (ui.button({view.is_practice() ? 420.0 : 684.0, 640, 152, 48}, "How to play"))
        view.page = open_how_to(view.client_game());
    main_buttons(ui, view);
    return leaves;
}

}  // namespace periapsis
