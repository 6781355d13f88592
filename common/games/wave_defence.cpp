#include "common/games/wave_defence.h"

namespace periapsis::wave_defence {

const Schema& schema() {
    static const Schema tables{
        {"drones", {{"x", true}, {"y", true}, {"aim", true, line_angles}, {"protected_until"}, {"seat"}}},
        {"run",
         {{"robots_left"},
          {"boss_health"},
          {"seconds_left"},
          {"stage"},
          {"wave"},
          {"featured"},
          {"difficulty"},
          {"start_wave"},
          {"width"},
          {"height"}}},
        {"seats", {{"score"},       {"kills"},        {"health"},           {"max_health"},
                   {"watching"},    {"bot"},          {"rapid_fire_until"}, {"spread_shot_until"},
                   {"speed_until"}, {"shield_until"}, {"offer_1"},          {"offer_2"},
                   {"offer_3"},     {"fire_rate"},    {"damage"},           {"twin_barrel"},
                   {"armour"},      {"repair"},       {"piercing"},         {"ricochet"},
                   {"thrusters"},   {"magnet"}}},
        {"walls", {{"x"}, {"y"}, {"width"}, {"height"}}},
        {"robots",
         {{"x", true},
          {"y", true},
          {"facing", true, hull_angles},
          {"health_percent"},
          {"tell"},
          {"tell_until"},
          {"line"},
          {"kind"}}},
        {"bolts", {{"x"}, {"y"}, {"heading"}, {"since"}}},
        {"bullets", {{"x"}, {"y"}, {"heading"}, {"since"}, {"seat"}}},
        {"pickups", {{"x", true}, {"y", true}, {"power"}, {"expires_at"}}},
        {"pads", {{"opens_at"}, {"kind"}, {"x"}, {"y"}}},
        {"blips", {{"column"}, {"row"}, {"kind"}}},
    };
    return tables;
}

}  // namespace periapsis::wave_defence
