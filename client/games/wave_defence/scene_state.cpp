#include "client/games/wave_defence/scene_state.h"

namespace periapsis::wave_defence {
namespace {

Box pane_box(std::size_t index, std::size_t count) {
    if (count == 1) return box_around(page_centre, page_size);
    const double row = count == 2 ? 0 : index < 2 ? -1 : 1;
    return box_around(page_centre + Vec2(index % 2 == 0 ? -1 : 1, row) * page_size / 4.0, page_size * 0.494);
}

}  // namespace

Tuning::Tuning(SharedDials shared) : dials(std::move(shared)) {
    for (std::size_t kind = 0; kind < robot_kind_count; ++kind)
        robot_radius[kind] = std::clamp(dial(std::string(robot_names[kind]) + "_radius"), 1.0, 200.0);
}

SceneState::SceneState(const Tuning& tuning, const SceneFrame& frame)
    : tuning(tuning),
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
        pane.transform = {pane.box.centre() - pane.camera * scale, scale};
        panes.push_back(pane);
    }
}

const DroneRow* SceneState::drone(Cell seat) const {
    const auto found = std::ranges::find(drones, seat, &DroneRow::seat);
    return found == drones.end() ? nullptr : &*found;
}

Vec2 SceneState::drone_place(Cell seat) const {
    const DroneRow* row = drone(seat);
    return row == nullptr ? Vec2(run.width, run.height) / 2.0 : position_of(*row);
}

int SceneState::blue_beacons() const {
    return static_cast<int>(std::ranges::count(beacons, full_charge, &BeaconRow::charge));
}

}  // namespace periapsis::wave_defence
