// The first screen: who you are, which server, and how to get into a game.
#pragma once

#include <future>
#include <map>
#include <optional>
#include <string>

#include "client/games/catalog.h"
#include "client/gui/ui.h"
#include "client/net/probe.h"
#include "client/screens/page.h"
#include "client/screens/showreel.h"
#include "client/session/client_session.h"

namespace periapsis {

class MenuScreen {
public:
    MenuScreen(ProfileFile& profile, std::string server);

    // Returns what the player has asked for, if anything.
    std::optional<JoinIntent> show(const Ui& ui);

    // Returns whether the player wants to quit.
    bool show_other_buttons(const Ui& ui, std::unique_ptr<Page>& page);
    void set_server(const Address& address) { server_ = to_string(address); }
    void save_name();

private:
    struct Probe {
        std::future<std::optional<ProbeResult>> running;
        bool has_run = false;
        std::optional<ProbeResult> result;
        TimePoint next_at;
    };

    std::optional<JoinIntent> show_form(const Ui& ui);
    void show_best_scores(const Ui& ui, const ClientGame& game) const;
    void show_recent_servers(const Ui& ui);
    std::string status_of(const Address& address, TimePoint now);
    JoinIntent intent_for(std::optional<pb::Enter> enter);

    ProfileFile& profile_;
    Showreel showreel_;
    std::string name_;
    std::string server_;
    std::string code_;
    std::size_t game_ = 0;
    // What is wrong with the typed address or code.
    std::string error_;
    std::map<std::string, Probe> probes_;
};

}  // namespace periapsis
