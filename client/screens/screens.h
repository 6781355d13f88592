// The screens that keep nothing from frame to frame. Each says whether the player wants to leave.
#pragma once

#include "client/games/scene.h"
#include "client/screens/room_view.h"

namespace periapsis {

bool show_connecting(const Ui& ui, const ClientSession& session);
bool show_room_list(const Ui& ui, ClientSession& session);
bool show_lobby(const Ui& ui, const RoomView& view);

// What only this client knows of the last match.
struct Outcome {
    std::optional<Summary> summary;
    Next next = Next::nothing;
    std::optional<int> best_before;
};

// Sets `dismissed` when the player has seen enough.
bool show_results(const Ui& ui, const RoomView& view, Outcome& outcome, bool& dismissed);

}  // namespace periapsis
