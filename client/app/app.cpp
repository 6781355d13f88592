#include "client/app/app.h"

#include <fmt/format.h>

#include "client/games/catalog.h"
#include "client/gfx/art.h"
#include "client/net/lobby.h"
#include "client/platform/platform.h"
#include "common/base/errors.h"
#include "common/base/text.h"
#include "common/os/files.h"

namespace periapsis {
namespace {

ProfileFile open_profile(const Launch& launch) {
    ProfileFile file(config_home() / "periapsis" / "profile.toml");
    if (launch.name) file.update([&launch](Profile& profile) { profile.name = *launch.name; });
    return file;
}

std::string first_server(const Launch& launch, const Profile& profile) {
    if (launch.server) return to_string(*launch.server);
    return profile.servers.empty() ? "" : to_string(profile.servers.front().address);
}

std::string title_for(const std::string& reason, bool was_in_room) {
    if (reason == "no_answer") return "Cannot reach the server";
    if (reason == "version") return "Another version";
    if (reason == "lost") return "Connection lost";
    if (reason == name_of(Reason::shutdown)) return "The server stopped";
    if (reason == name_of(Reason::restarting)) return "The server is restarting";
    if (reason == name_of(Reason::wrong_code)) return "No such room";
    if (reason == name_of(Reason::server_full)) return "The server is full";
    return was_in_room ? "You are out of the room" : "Cannot get in";
}

}  // namespace

App::App(const Launch& launch)
    : profile_(open_profile(launch)),
      seats_folder_(state_home() / "periapsis" / "seats"),
      menu_(profile_, first_server(launch, profile_.get())) {
    if (launch.replay) {
        page_ = open_replay(parse_path(*launch.replay));
        return;
    }
    if (launch.is_practice) {
        begin({.enter = launch.enter, .is_practice = true, .starts_at_once = true});
        return;
    }
    std::optional<SavedSeat> orphan = orphan_for(launch.server, launch.enter);
    if (!launch.enter && !orphan) return;

    const std::string last_server = first_server(launch, profile_.get());
    const Address address =
        orphan ? orphan->room().address : parse_address(last_server.empty() ? "localhost" : last_server);
    pb::Enter enter = launch.enter.value_or(pb::Enter());
    if (!launch.enter && orphan) enter.set_resume(orphan->room().code);
    menu_.set_server(address);
    begin({.server = profile_.get().server_at(address), .enter = enter}, std::move(orphan));
}

std::optional<SavedSeat> App::orphan_for(const std::optional<Address>& server,
                                         const std::optional<pb::Enter>& enter) const {
    std::optional<SavedSeat> orphan = SavedSeat::find_orphan(seats_folder_);
    if (!orphan) return std::nullopt;
    const Invite& room = orphan->room();
    if (server.value_or(room.address) != room.address ||
        (enter && enter->has_join() && enter->join().code() != room.code))
        return std::nullopt;
    return orphan;
}

void App::begin(const JoinIntent& intent, std::optional<SavedSeat> orphan) {
    toasts_.clear();
    try {
        session_ = std::make_unique<ClientSession>(intent, profile_, seats_folder_, std::move(orphan));
    } catch (const std::runtime_error& error) {
        dialog_ = {.title = "Cannot practise", .text = as_sentence(error.what())};
    }
}

void App::return_to_list(const JoinIntent& intent) {
    if (intent.came_from_list && intent.enter)
        begin({.server = intent.server, .came_from_list = true, .game = intent.game});
}

void App::close_session() {
    session_->leave();
    closing_sessions_.push_back(std::move(session_));
}

void App::leave() {
    close_session();
    return_to_list(closing_sessions_.back()->intent());
}

void App::on_ending(Ending ending) {
    const JoinIntent intent = session_->intent();
    const SessionState state = session_->state();
    const std::optional<pb::Enter> resume_request = state.room ? session_->resume_request() : intent.enter;
    dialog_.reset();
    close_session();
    // The crashed client's seat is gone. The player did not ask for it, so go to the menu without a message.
    if (!state.room && intent.enter && intent.enter->has_resume() && ending.reason != "identity_changed" &&
        ending.reason != "version" && ending.reason != name_of(Reason::wrong_password))
        return;

    Dialog& dialog = dialog_.emplace(
        Dialog{.title = title_for(ending.reason, state.room.has_value()), .text = std::move(ending.text)});
    const auto offer = [&](const char* title, const char* accept, auto change) {
        dialog.title = title;
        dialog.decline = "Back";
        dialog.accept = accept;
        dialog.on_accept = [this, again = intent, resume_request, change](const std::string& typed) mutable {
            again.enter = resume_request;
            change(again, typed);
            const bool names_a_room = again.enter && (again.enter->has_resume() || again.enter->has_join());
            begin(again, names_a_room ? orphan_for(again.server.address, again.enter) : std::nullopt);
        };
    };
    if (ending.reason == name_of(Reason::wrong_password)) {
        dialog.asks_password = true;
        dialog.text += fmt::format("\nAsk whoever runs {}.", to_string(intent.server.address));
        offer(intent.server.password.empty() || state.room ? "Password" : "Wrong password", "Connect",
              [key = state.identity_key](JoinIntent& again, const std::string& typed) {
                  again.server = {again.server.address, key, typed};
              });
    } else if (ending.reason == "identity_changed") {
        dialog.is_risky = true;
        offer("This server has changed", "Trust it and connect",
              [key = state.identity_key](JoinIntent& again, const std::string&) {
                  again.server.identity_key = key;
              });
    } else if (ending.reason == name_of(Reason::room_full) && intent.enter && intent.enter->has_join()) {
        dialog.text += " You can watch, and take a seat when one opens.";
        offer("No free seat", "Watch",
              [](JoinIntent& again, const std::string&) { again.enter->mutable_join()->set_watch(true); });
    }
    const bool server_is_there =
        state.welcome && ending.reason != "lost" && ending.reason != name_of(Reason::shutdown) &&
        ending.reason != name_of(Reason::restarting) && ending.reason != name_of(Reason::banned);
    if (server_is_there && !dialog.is_risky) dialog.on_decline = [this, intent] { return_to_list(intent); };
}

void App::open_invite(const std::string& text) {
    try {
        const Invite room = parse_invite(text);
        if (session_) leave();
        page_.reset();
        dialog_.reset();
        menu_.set_server(room.address);
        begin({.server = profile_.get().server_at(room.address), .enter = to_join(room.code)});
    } catch (const UsageError& error) {
        toasts_.add(as_sentence(error.what()));
    }
}

App::Screen App::update(TimePoint now) {
    if (const auto invite = take_opened_invite()) open_invite(*invite);
    std::erase_if(closing_sessions_, [now](const auto& session) {
        session->update(now);
        return session->has_hung_up();
    });
    if (session_) {
        for (const pb::Notice& notice : session_->update(now)) toasts_.add(notice, session_->state());
        if (const auto& ending = session_->ending()) on_ending(*ending);
    }
    if (!dialog_ && !session_) {
        if (std::string warning = profile_.take_warning(); !warning.empty())
            dialog_ = {.title = "Your settings", .text = std::move(warning)};
    }

    if (!match_ && !(session_ && session_->state().room)) outcome_ = {};
    const pb::RoomState* room = session_ && session_->state().room ? &*session_->state().room : nullptr;
    if (room != nullptr && is_in_match(room->phase())) {
        // Close any open page when a match begins.
        if (!match_) page_.reset();
        if (!match_) match_.emplace();
        has_dismissed_results_ = false;
        last_in_match_ = now;
    } else if (match_) {
        outcome_ = {match_->summary(), match_->next()};
        if (outcome_.summary && !outcome_.summary->best_key.empty() && outcome_.summary->score > 0)
            record_best(*outcome_.summary);
        match_.reset();
    }
    return screen_ = choose_screen();
}

void App::record_best(const Summary& summary) {
    profile_.update([&](Profile& profile) {
        int& best = profile.best_scores[summary.best_key];
        outcome_.best_before = best;
        best = std::max(best, summary.score);
    });
}

App::Screen App::choose_screen() const {
    if (dialog_) return Screen::dialog;
    if (page_) return Screen::page;
    if (!session_) return Screen::menu;
    if (match_) return match_->has_menu_open() ? Screen::match_menu : Screen::match;
    if (const auto& room = session_->state().room) {
        return room->phase() == pb::RESULTS && !has_dismissed_results_ ? Screen::results : Screen::lobby;
    }
    return !session_->intent().enter && session_->room_list() ? Screen::list : Screen::connecting;
}

int App::players_flying() const {
    if (screen_ != Screen::match || !session_ || !session_->state().room) return 0;
    const pb::RoomState& room = *session_->state().room;
    const auto players = static_cast<int>(seats_of(room, session_->state().member).size());
    const ClientGame* game = find_client_game(room.game());
    return game != nullptr && game->takes_turns ? std::min(players, 1) : players;
}

void App::take_shortcuts(const Ui& ui) {
    if (Ui::is_typing() || captures_keys()) return;
    const auto toggle = [&](const Shortcut& shortcut, bool Preferences::*member) {
        const bool wanted = !(preferences().*member);
        if (!ui.keys().was_pressed(shortcut)) return false;
        profile_.update([&](Profile& profile) { profile.preferences.*member = wanted; });
        return true;
    };
    toggle(fullscreen_shortcut, &Preferences::is_fullscreen);
    toggle(overlay_shortcut, &Preferences::shows_overlay);
    if (!toggle(mute_shortcut, &Preferences::is_muted)) return;
    toasts_.clear();
    toasts_.add(preferences().is_muted ? "Sound off" : "Sound on");
}

void App::fade_in(const Ui& ui) {
    constexpr double fade_s = 0.18;
    const Screen place = screen_ == Screen::match_menu ? Screen::match : screen_;
    if (std::exchange(faded_to_, place) != place) faded_at_s_ = ui.time_s();
    const double opacity = 1 - (ui.time_s() - faded_at_s_) / fade_s;
    if (opacity > 0) ui.rect(ui.canvas().window(), palette::space.faded(opacity), {.alpha = 0}, 0);
}

void App::show(Ui& ui, const FrameCost& cost) {
    take_shortcuts(ui);
    if (!match_ && session_ && ui.now() - last_in_match_ < 1s) ui.ignore_presses();
    if (dialog_) {
        draw_quiet_backdrop(ui.canvas(), ui.time_s());
        if (const Answer answer = show_dialog(ui, *dialog_); answer != Answer::none) {
            const Dialog dialog = *std::exchange(dialog_, std::nullopt);

            if (answer == Answer::accepted) dialog.on_accept(dialog.typed);
            if (answer == Answer::declined && dialog.on_decline) dialog.on_decline();
        }
    } else if (page_) {
        if (page_->show(ui)) page_.reset();
    } else if (!session_) {
        if (const auto intent = menu_.show(ui)) begin(*intent);
        wants_to_quit_ = menu_.show_other_buttons(ui, page_);
    } else if (screen_ == Screen::connecting ? show_connecting(ui, *session_)
               : screen_ == Screen::list     ? show_room_list(ui, *session_)
                                             : show_room(ui)) {
        leave();
    }

    if (session_ && session_->state().is_reconnecting) {
        const bool is_restarting = session_->state().server_is_restarting;
        const Box box = box_around({page_centre.x, 130}, {is_restarting ? 720 : 520, 56});
        ui.rect(box, palette::panel, palette::ember);
        ui.text(box.centre(),
                !is_restarting           ? "Connection lost. Reconnecting…"
                : session_->state().room ? "The server is restarting. Your seat is kept, so just wait…"
                                         : "The server is restarting. Just wait…",
                {.colour = palette::ember, .align = Align::centre});
    }
    fade_in(ui);
    toasts_.draw(ui, screen_ == Screen::lobby ? Toasts::Place::lobby
                     : match_                 ? Toasts::Place::match
                                              : Toasts::Place::elsewhere);
    if (preferences().shows_overlay)
        draw_overlay(ui, session_ ? std::optional(session_->link_quality()) : std::nullopt, cost);
}

bool App::show_room(Ui& ui) {
    const SessionState& state = session_->state();
    if (!state.welcome || !state.room) return false;
    try {
        const pb::GameInfo* game = find_game(*state.welcome, state.room->game());
        if (game == nullptr) throw CannotShowMatch("the server did not describe this room's game");
        const RoomView view{*session_, toasts_,        profile_,
                            page_,     *state.welcome, *state.room,
                            *game,     state.member,   seats_of(*state.room, state.member)};
        if (!view.is_practice()) say_by_key(ui, view);
        if (match_) return match_->show(ui, view);
        return screen_ == Screen::results ? show_results(ui, view, outcome_, has_dismissed_results_)
                                          : show_lobby(ui, view);
    } catch (const CannotShowMatch& error) {
        on_screen_failure("Another version", as_sentence(error.what()));
    } catch (const std::exception& error) {
        on_screen_failure("Something went wrong",
                          "A fault in the game kept it from showing this room. " + as_sentence(error.what()));
    }
    return false;
}

// The session stays open behind the dialog, so the seat is freed only if the player chooses to leave.
void App::on_screen_failure(std::string title, const std::string& cause) {
    dialog_ = {.title = std::move(title),
               .text = cause + "\nYou are still in the room, and your seat is kept.",
               .decline = "Leave the room",
               .accept = "Try again",
               .on_accept = [this](const std::string&) { match_.reset(); },
               .on_decline = [this] { leave(); }};
}

std::string App::title() const {
    constexpr std::array places{"",        "", "connecting", "public rooms", "lobby", "playing", "playing",
                                "results", ""};
    std::string title = "Periapsis";
    if (session_ && session_->state().room)
        title +=
            " - " + (session_->intent().is_practice ? "practice" : "room " + session_->state().room->code());
    const std::string place = dialog_ ? dialog_->title
                              : page_ ? page_->title()
                                      : places.at(static_cast<std::size_t>(screen_));
    return place.empty() ? title : title + " - " + place;
}

void App::quit() {
    menu_.save_name();
    if (session_) close_session();
    for (update(Clock::now()); !closing_sessions_.empty(); update(Clock::now()))
        std::this_thread::sleep_for(5ms);
}

}  // namespace periapsis
