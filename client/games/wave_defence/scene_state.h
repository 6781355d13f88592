// One frame of a run, read out of the picture, and the panes through which it is seen.
#pragma once

#include "client/games/scene.h"
#include "common/games/wave_defence.h"

namespace periapsis::wave_defence {

// The server's dials.
struct Figures {
    explicit Figures(const SharedDials& dials);

    double drone_radius;
    double bullet_speed;
    double bolt_speed;
    double bolt_radius;
    double pickup_radius;
    double pad_s;
    double charge_s;
    double dash_warning_s;
    double dash_length;
    double power_s;
    double shield_s;
    int sentinel_every;
    double fire_rate_step;
    double damage_step;
    double thrusters_step;
    double fold_s;
    double drop_s;
    double stomp_radius;
    double wreck_radius;
    double wreck_fade_s;
    double beacon_radius;
    double boost_period_s;
    std::array<double, robot_kind_count> robot_radius{};
};

// Takes any value, since it comes from the network.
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

// One drone's whole screen, on a part of the page.
struct Pane {
    Box box;
    Lens lens;
    // Whose it is, or `nobody` for a spectator's; and whose drone it follows.
    Cell seat = nobody;
    Cell followed = 0;
    Vec2 camera{};
};

struct Sight {
    Sight(const Figures& figures, const SceneFrame& frame);

    const Figures& figures;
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
    const SeatRow* seat(Cell number) const;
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
