// The three cards between waves. People at one computer choose in turn.
#pragma once

#include "client/games/wave_defence/scene_state.h"

namespace periapsis::wave_defence {

class Offers {
public:
    void draw(const Ui& ui, const SceneState& state);
    void control(const Ui& ui, const SceneState& state, SceneOutput& output);
    bool is_open() const { return player_ != nobody; }

private:
    // The local player who is choosing, and how long their cards have been shown.
    int player_ = nobody;
    double shown_s_ = 0;
    int lit_ = nobody;
    int last_tilt_ = 0;
    // When each seat last chose, so that its cards stay hidden until the server confirms the choice.
    std::array<double, max_seats> chose_at_s_{};
};

}  // namespace periapsis::wave_defence
