// The whole maze in a corner of a pane: its beacons, the drones, and the robots near them.
#include "client/games/wave_defence/bodies.h"
#include "client/games/wave_defence/drawing.h"

namespace periapsis::wave_defence {

void draw_minimap(const Ui& ui, const SceneState& state, const Pane& pane) {
    Canvas& canvas = ui.canvas();
    const bool is_alone = state.panes.size() == 1;
    const double side = is_alone ? 190 : 116;
    // Above the ping and the room's code.
    const Vec2 corner = pane.box.far_corner() - side - (is_alone ? Vec2(16, 58) : Vec2(8));
    const Transform transform{corner, side / std::max({1, state.run.width, state.run.height})};
    canvas.fill({corner.x - 4, corner.y - 4, side + 8, side + 8}, solid(palette::edge, 0.9));
    canvas.fill({corner.x - 2, corner.y - 2, side + 4, side + 4}, solid(palette::space, 0.92));
    const Box view = box_around(transform(pane.camera), screen_size * transform.scale);
    const Vec2 low = glm::max(view.corner(), corner);
    const Vec2 size = glm::min(view.far_corner(), corner + side) - low;
    canvas.fill({low.x, low.y, size.x, size.y}, light(palette::accent, 0.1));
    for (const WallRow& wall : state.view.rows<WallRow>()) {
        const Box box = box_of(wall);
        canvas.fill(box_around(transform(box.centre()), Vec2(box.width, box.height) * transform.scale),
                    solid(rgb(0x3A52C8)));
    }

    for (const BeaconRow& beacon : state.beacons) {
        const Vec2 place = transform(position_of(beacon));
        const Paint paint = solid(colour_of(beacon));
        if (beacon.charge >= full_charge) {
            canvas.disc(place, 4, paint);
            continue;
        }
        const double reach = 5.5 + 0.7 * std::sin(ui.time_s() * 4);
        canvas.stroke(std::array{place + Vec2(reach, 0), place + Vec2(0, reach), place - Vec2(reach, 0),
                                 place - Vec2(0, reach)},
                      2, paint, true);
    }
    const auto dot_for = [&](Vec2 place, RobotKind kind) {
        canvas.disc(transform(place), kind == RobotKind::sentinel ? 4 : 1.7, solid(colour_of(kind)));
    };
    for (const BlipRow& blip : state.view.rows<BlipRow>()) dot_for(middle_of(blip), blip.kind);
    for (const RobotRow& robot : state.robots) dot_for(position_of(robot), robot.kind);
    for (const SeatRow& seat : state.seats) {
        if (seat.health <= 0) continue;
        const Vec2 place = transform(state.drone_place(seat.id));
        canvas.disc(place, 4, solid(seat.id == pane.followed ? palette::white : palette::space));
        canvas.disc(place, 2.6, solid(palette::side(seat.id)));
    }
}

}  // namespace periapsis::wave_defence
