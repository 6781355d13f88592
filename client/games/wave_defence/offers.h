// The three cards between waves. People at one computer choose in turn.
#pragma once

#include "client/games/wave_defence/scene_state.h"

namespace periapsis::wave_defence {

class Offers {
public:
    void draw(const Ui& ui, const Sight& sight);
    void control(const Ui& ui, const Sight& sight, Doings& doings);
    bool is_open() const { return player_ != nobody; }

private:
    // Who is choosing, and for how long their cards have been up.
    int player_ = nobody;
    double shown_s_ = 0;
    int lit_ = nobody;
    int last_tilt_ = 0;
    // By seat. Until the picture shows a choice, the same cards must not be offered again.
    std::array<double, max_seats> chose_at_s_{};
};

}  // namespace periapsis::wave_defence
