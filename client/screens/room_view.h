// The room that the player is in, with the controls that several screens offer.
#pragma once

#include <string>
#include <vector>

#include "client/games/catalog.h"
#include "client/gui/ui.h"
#include "client/screens/page.h"
#include "client/screens/toasts.h"
#include "client/session/client_session.h"

namespace periapsis {

struct RoomView {
    ClientSession& session;
    Toasts& toasts;
    ProfileFile& profile;
    // Set this to open a page over the room.
    std::unique_ptr<Page>& page;
    const pb::Welcome& welcome;
    const pb::RoomState& room;
    const pb::GameInfo& game;
    std::uint32_t me = 0;
    // In the order of the people at this computer.
    std::vector<int> my_seats;

    bool is_owner() const { return room.owner() == me; }
    bool is_practice() const { return session.intent().is_practice; }
    bool has_free_seat() const;
    // Whether every person who plays is at this computer.
    bool plays_alone() const;
    // Returns a blank one for a game that this release does not have.
    const ClientGame& client_game() const;
    // Whole seconds until the room moves on by itself.
    int seconds_left(TimePoint now) const;
};

void invite_button(const Ui& ui, Box box, const RoomView& view);
void say_menu(const Ui& ui, Box box, const RoomView& view);
// The menu that mutes people, and lets the owner remove them.
void people_menu(const Ui& ui, Box box, const RoomView& view);
// F1 and onwards say the phrases.
void say_by_key(const Ui& ui, const RoomView& view);

// Does nothing in a room that has no advisor option.
void run_advice_panel(const Ui& ui, const RoomView& view);

}  // namespace periapsis
