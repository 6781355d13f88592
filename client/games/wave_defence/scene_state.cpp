#include "client/games/wave_defence/scene_state.h"

namespace periapsis::wave_defence {
namespace {

Box pane_box(std::size_t index, std::size_t count) {
    if (count == 1) return box_around(page_centre, page_size);
    const double row = count == 2 ? 0 : index < 2 ? -1 : 1;
    return box_around(page_centre + Vec2(index % 2 == 0 ? -1 : 1, row) * page_size / 4.0, page_size * 0.494);
}

}  // namespace

Figures::Figures(const SharedDials& dials)
    : drone_radius(dial_value(dials, "drone_radius")),
      bullet_speed(dial_value(dials, "bullet_speed")),
      bolt_speed(dial_value(dials, "bolt_speed")),
      bolt_radius(dial_value(dials, "bolt_radius")),
      pickup_radius(dial_value(dials, "pickup_radius")),
      pad_s(std::max(0.1, dial_value(dials, "pad_s"))),
      charge_s(std::max(0.1, dial_value(dials, "charge_s"))),
      dash_warning_s(std::max(0.1, dial_value(dials, "dash_warning_s"))),
      dash_length(std::clamp(dial_value(dials, "dash_speed") * dial_value(dials, "dash_s"), 0.0, 2000.0)),
      power_s(std::max(0.1, dial_value(dials, "power_s"))),
      shield_s(std::max(0.1, dial_value(dials, "shield_s"))),
      sentinel_every(std::max(1, static_cast<int>(dial_value(dials, "sentinel_every")))),
      fire_rate_step(dial_value(dials, "fire_rate_step")),
      damage_step(dial_value(dials, "damage_step")),
      thrusters_step(dial_value(dials, "thrusters_step")),
      fold_s(std::max(0.1, dial_value(dials, "fold_s"))),
      drop_s(std::max(0.01, dial_value(dials, "drop_s"))),
      stomp_radius(std::clamp(dial_value(dials, "stomp_radius"), 1.0, 200.0)),
      wreck_radius(dial_value(dials, "wreck_radius")),
      wreck_fade_s(std::max(0.1, dial_value(dials, "wreck_fade_s"))),
      beacon_radius(std::clamp(dial_value(dials, "beacon_radius"), 1.0, 200.0)),
      boost_period_s(std::max(0.1, dial_value(dials, "boost_period_s"))) {
    for (std::size_t kind = 0; kind < robot_kind_count; ++kind)
        robot_radius[kind] =
            std::clamp(dial_value(dials, std::string(robot_names[kind]) + "_radius"), 1.0, 200.0);
}

Sight::Sight(const Figures& figures, const SceneFrame& frame)
    : figures(figures),
      frame(frame),
      view(frame.picture.view),
      run(view.only<RunRow>()),
      seats(view.rows<SeatRow>()),
      drones(view.rows<DroneRow>()),
      robots(view.rows<RobotRow>()),
      beacons(view.rows<BeaconRow>()) {
    const std::size_t count = std::clamp<std::size_t>(frame.my_seats.size(), 1, seat_count);
    for (std::size_t index = 0; index < count; ++index) {
        Pane pane{.box = pane_box(index, count),
                  .seat = frame.my_seats.empty() ? nobody : frame.my_seats[index]};
        const SeatRow* own = seat(pane.seat);
        pane.followed = own != nullptr ? own->watching : run.featured;
        pane.camera = drone_place(pane.followed);
        const double scale = pane.box.width / screen_size.x;
        pane.lens = {pane.box.centre() - pane.camera * scale, scale};
        panes.push_back(pane);
    }
}

const SeatRow* Sight::seat(Cell number) const {
    return find_by_id(seats, number);
}

const DroneRow* Sight::drone(Cell seat) const {
    const auto found = std::ranges::find(drones, seat, &DroneRow::seat);
    return found == drones.end() ? nullptr : &*found;
}

Vec2 Sight::drone_place(Cell seat) const {
    const DroneRow* row = drone(seat);
    return row == nullptr ? Vec2(run.width, run.height) / 2.0 : position_of(*row);
}

int Sight::blue_beacons() const {
    return static_cast<int>(std::ranges::count(beacons, full_charge, &BeaconRow::charge));
}

}  // namespace periapsis::wave_defence
