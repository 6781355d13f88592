// A run's rows for one frame, decoded from the picture, and the panes that show it.
#pragma once

#include <algorithm>

#include "client/games/scene.h"
#include "common/games/wave_defence.h"

namespace periapsis::wave_defence {

// The server's dials.
struct Tuning {
    explicit Tuning(SharedDials shared);

    double dial(std::string_view name) const { return dial_value(dials, name); }

    SharedDials dials;
    double drone_radius = dial("drone_radius");
    double bullet_speed = dial("bullet_speed");
    double bolt_speed = dial("bolt_speed");
    double bolt_radius = dial("bolt_radius");
    double pickup_radius = dial("pickup_radius");
    double pad_s = std::max(0.1, dial("pad_s"));
    double charge_s = std::max(0.1, dial("charge_s"));
    double dash_warning_s = std::max(0.1, dial("dash_warning_s"));
    double dash_length = std::clamp(dial("dash_speed") * dial("dash_s"), 0.0, 2000.0);
    double power_s = std::max(0.1, dial("power_s"));
    double shield_s = std::max(0.1, dial("shield_s"));
    int sentinel_every = std::max(1, static_cast<int>(dial("sentinel_every")));
    double fire_rate_step = dial("fire_rate_step");
    double damage_step = dial("damage_step");
    double thrusters_step = dial("thrusters_step");
    double fold_s = std::max(0.1, dial("fold_s"));
    double drop_s = std::max(0.01, dial("drop_s"));
    double stomp_radius = std::clamp(dial("stomp_radius"), 1.0, 200.0);
    double wreck_radius = dial("wreck_radius");
    double wreck_fade_s = std::max(0.1, dial("wreck_fade_s"));
    double beacon_radius = std::clamp(dial("beacon_radius"), 1.0, 200.0);
    double boost_period_s = std::max(0.1, dial("boost_period_s"));
    std::array<double, robot_kind_count> robot_radius{};
};

// Indexes `items` safely by any value, since `kind` comes from the network.
template <typename Item, std::size_t count, typename Kind>
const Item& entry_for(const std::array<Item, count>& items, Kind kind) {
    return items[static_cast<std::size_t>(kind) % count];
}

inline Box box_of(const WallRow& wall) {
    const Vec2 place = position_of(wall);
    return {place.x, place.y, wall.width / cells_per_unit, wall.height / cells_per_unit};
}

inline Vec2 middle_of(const BlipRow& blip) {
    return (Vec2(blip.column, blip.row) + 0.5) * blip_units;
}

// One player's part of a split screen.
struct Pane {
    Box box;
    Transform transform;
    // The seat that owns the pane (`nobody` for a spectator), and the seat whose drone it follows.
    Cell seat = nobody;
    Cell followed = 0;
    Vec2 camera{};
};

struct SceneState {
    SceneState(const Tuning& tuning, const SceneFrame& frame);

    const Tuning& tuning;
    const SceneFrame& frame;
    const View& view;
    RunRow run;
    std::vector<SeatRow> seats;
    std::vector<DroneRow> drones;
    std::vector<RobotRow> robots;
    std::vector<BeaconRow> beacons;
    // One for each person at this computer, or a spectator's.
    std::vector<Pane> panes;

    // Null for a seat that is not in the run.
    const SeatRow* seat(Cell number) const { return find_by_id(seats, number); }
    const DroneRow* drone(Cell seat) const;
    Vec2 drone_place(Cell seat) const;
    int blue_beacons() const;
    double seconds_until(Cell tick) const { return (tick - frame.picture.tick) * tick_s; }

    template <typename Shot>
    Vec2 place_of(const Shot& shot, double speed) const {
        return position_of(shot) -
               heading(from_steps(shot.heading, line_angles)) * (speed * seconds_until(shot.since));
    }
};

}  // namespace periapsis::wave_defence
