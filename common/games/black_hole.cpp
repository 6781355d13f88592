#include "common/games/black_hole.h"

namespace periapsis::black_hole {

const Schema& schema() {
    static const Schema tables{
        {"ships",
         {{"x", true}, {"y", true}, {"facing", true, angle_cells}, {"charge"}, {"thrusting"}, {"seat"}}},
        {"bullets", {{"x", true}, {"y", true}, {"heading", true, angle_cells}, {"seat"}}},
        {"arena",
         {{"hole_radius"}, {"seconds_left"}, {"stage"}, {"sudden_death"}, {"round"}, {"winner"}, {"teams"}}},
        {"meteors", {{"x"}, {"y"}, {"x_per_s"}, {"y_per_s"}, {"since"}, {"radius"}}},
        {"bombs", {{"armed"}, {"x"}, {"y"}, {"explodes_at"}, {"seat"}}},
        {"seats", {{"score"}, {"side"}, {"weapon"}, {"bot"}}},
    };
    return tables;
}

}  // namespace periapsis::black_hole
