#include "server/games/near_miss/game.h"

namespace periapsis::near_miss {

std::vector<Dial> list_dials(Dials& d) {
    return {
        // At the largest of this and max_balls together, over a third of the field is still clear.
        {"radius", &d.radius, 2, 20, "A ball's size, px", Dial::shared},
        {"speed", &d.speed, 10, 3000, "Every ball's speed, px/s", Dial::shared},
        {"window_s", &d.window_s, 0.1, 30, "From a drop to the next turn", Dial::shared},
        {"max_balls", &d.max_balls, 2, BallRow::row_limit, "The full board, which everyone wins",
         Dial::whole | Dial::shared},
        {"turn_s", &d.turn_s, 1, 600, "After this a bot drops for a player, unless all are at one computer"},
        {"backdate_s", &d.backdate_s, 0, 2, "A drop is launched from at most this long ago"},
        {"ending_s", &d.ending_s, 1, 30, "How long the round's end is shown"},
        {"glancing_candidates", &d.glancing_candidates, 1, 200, "Drops that this bot thinks through",
         Dial::whole},
        {"reading_candidates", &d.reading_candidates, 1, 200, "The same for this one", Dial::whole},
        {"foresight_s", &d.foresight_s, 1, 120, "How far ahead they look"},
    };
}

}  // namespace periapsis::near_miss
