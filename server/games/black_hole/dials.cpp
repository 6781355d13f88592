#include "server/games/black_hole/dials.h"

#include <fmt/format.h>

namespace periapsis::black_hole {

void Dials::list_arrays(std::vector<Dial>& dials) {
    const auto add = [&dials](const char* name, ByLevel& values, double low, double high, const char* help) {
        for (std::size_t level = 0; level < values.size(); ++level) {
            dials.push_back({fmt::format("level{}_{}", level + 1, name), &values[level], low, high, help});
        }
    };
    add("nav_margin", bots.nav_margin, 0, 1000, "Plans its way this far from the hole's edge, px");
    add("panic_margin", bots.panic_margin, 0, 1000, "Flees rather than come this near the hole, px");
    add("decision_s", bots.decision_s, 0, 5, "The time between decisions");
    add("prediction_s", bots.prediction_s, 0, 5, "How far ahead it places the foe");
    add("pursuit", bots.pursuit, 0, 1, "The share of each cycle in which a pulse bot hunts");
    add("aggression_pad", bots.aggression_pad, -500, 500, "Keeps this much further off, px");
    add("pulse_range", bots.pulse_range, 0, 1, "The share of a pulse's reach that it uses");
    add("pulse_alignment", bots.pulse_alignment, -1, 1, "The least cosine between its shove and the hole");
    add("pulse_gap", bots.pulse_gap, -500, 500, "Keeps this much further off with a pulse, px");
    add("pulse_chance", bots.pulse_chance, 0, 1, "The chance that it takes an opening");
    add("pulse_power", bots.pulse_power, 0, 10, "Multiplies its pulse");
    add("bomb_chance", bots.bomb_chance, 0, 1, "The chance that it bombs a foe in range, at each decision");
    add("gun_range", bots.gun_range, 0, 5000, "Fires within this, px");
    add("gun_min_range", bots.gun_min_range, 0, 5000, "Holds fire within this, px");
    add("gun_lead_s", bots.gun_lead_s, 0, 5, "How far ahead it aims");
    add("gun_tolerance_rad", bots.gun_tolerance_rad, 0, 4, "Fires with its nose this far off");
    add("gun_scatter_rad", bots.gun_scatter_rad, 0, 7, "The whole cone in which its bullets leave");
    add("gun_homing", bots.gun_homing, 0, 10, "Multiplies its bullets' homing");
    add("gun_power", bots.gun_power, 0, 10, "Multiplies its bullets' kick");
    add("gun_interval", bots.gun_interval, 1, 100, "Multiplies the time between its shots");
    add("gun_standoff", bots.gun_standoff, -500, 1000, "Keeps this much further off with a gun, px");
}

}  // namespace periapsis::black_hole
