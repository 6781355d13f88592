#include "common/games/near_miss.h"

namespace periapsis::near_miss {

const Schema& schema() {
    static const Schema tables{
        {"round",
         {{"seconds_left"},
          {"stage"},
          {"turn"},
          {"moment"},
          {"at_tick"},
          {"runs"},
          {"is_live"},
          {"earlier"},
          {"later"}}},
        {"aim", {{"x"}, {"y"}, {"heading", true, preview_steps}, {"has_line"}}},
        {"balls", {{"x"}, {"y"}, {"heading"}, {"since"}, {"seat"}}},
        {"seats", {{"bot"}}},
    };
    return tables;
}

}  // namespace periapsis::near_miss
