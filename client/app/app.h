// Decides which screen to show, and what follows when a session ends.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "client/screens/dialog.h"
#include "client/screens/match_screen.h"
#include "client/screens/menu_screen.h"
#include "client/screens/overlay.h"
#include "client/screens/page.h"
#include "client/screens/screens.h"

namespace periapsis {

// What the command line asked for.
struct Launch {
    std::optional<std::string> name;
    std::optional<Address> server;
    std::optional<pb::Enter> enter;
    bool is_practice = false;
    std::optional<std::string> replay;
};

class App {
public:
    explicit App(const Launch& launch);

    enum class Screen { menu, dialog, connecting, list, lobby, match, match_menu, results, page };

    // Takes in what the network has brought, and gives the screen for this frame.
    Screen update(TimePoint now);
    void show(Ui& ui, const FrameCost& cost);
    const Preferences& preferences() const { return profile_.get().preferences; }
    void toast(const std::string& text) { toasts_.add(text); }
    // Whether it must keep moving while the window is not in front.
    bool is_playing() const { return match_ || (page_ && page_->is_playing()); }
    bool captures_keys() const { return page_ && page_->captures_keys(); }
    // The number of local players whose keys control a seat just now.
    int players_flying() const;
    bool wants_to_quit() const { return wants_to_quit_; }
    // For the window's title bar.
    std::string title() const;

    // Says goodbye to the server, and waits a moment for it to hear.
    void quit();

private:
    void open_invite(const std::string& text);
    // The seat that a crashed client left, unless the player means to go elsewhere.
    std::optional<SavedSeat> orphan_for(const std::optional<Address>& server,
                                        const std::optional<pb::Enter>& enter) const;
    void begin(const JoinIntent& intent, std::optional<SavedSeat> orphan = {});
    void close_session();
    void leave();
    void return_to_list(const JoinIntent& intent);
    void on_ending(Ending ending);
    void on_screen_failure(std::string title, const std::string& cause);
    void record_best(const Summary& summary);
    Screen choose_screen() const;
    bool show_room(Ui& ui);
    void take_shortcuts(const Ui& ui);
    void fade_in(const Ui& ui);

    ProfileFile profile_;
    std::filesystem::path seats_folder_;
    MenuScreen menu_;
    Toasts toasts_;
    std::optional<Dialog> dialog_;

    std::unique_ptr<ClientSession> session_;
    // Sessions that are still waiting for the server to confirm their goodbye.
    std::vector<std::unique_ptr<ClientSession>> closing_sessions_;
    std::optional<MatchScreen> match_;
    std::unique_ptr<Page> page_;
    Outcome outcome_;
    bool has_dismissed_results_ = false;
    Screen screen_ = Screen::menu;
    TimePoint last_in_match_;
    Screen faded_to_ = Screen::menu;
    double faded_at_s_ = -1;
    bool wants_to_quit_ = false;
};

// Opens the window and runs the app in it, until the window is closed or SIGINT or SIGTERM arrives.
void run_window(const Launch& launch);

}  // namespace periapsis
