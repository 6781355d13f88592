// A match from its pre-roll on: the game's scene, the players' controls, and the menu behind Escape.
#pragma once

#include <memory>

#include "client/games/scene.h"
#include "client/screens/room_view.h"

namespace periapsis {

class MatchScreen {
public:
    // Returns whether the player wants to leave. Throws if this client cannot draw the server's game.
    bool show(const Ui& ui, const RoomView& view);

    std::optional<Summary> summary() const { return scene_ ? scene_->summary() : std::nullopt; }
    // What the player asked to do next, while the match was ending.
    Next next() const { return next_; }
    bool has_menu_open() const { return has_menu_open_; }

private:
    void run_scene(const Ui& ui, const RoomView& view);
    void set_menu_open(bool is_open, const RoomView& view);
    bool show_menu(const Ui& ui, const RoomView& view);

    Picture picture_;
    std::unique_ptr<Scene> scene_;
    Next next_ = Next::nothing;
    bool has_menu_open_ = false;
    bool shows_insight_ = false;
};

}  // namespace periapsis
