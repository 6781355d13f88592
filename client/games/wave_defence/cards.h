// One upgrade, as a card.
#pragma once

#include "client/games/wave_defence/scene_state.h"

namespace periapsis::wave_defence {

struct Card {
    Box box;
    Upgrade upgrade = Upgrade::fire_rate;
    // How many of it the drone has already.
    int level = 0;
    std::string key;
    bool is_lit = false;
};

void draw_card(const Ui& ui, const Figures& figures, const Card& card);

}  // namespace periapsis::wave_defence
