#include "common/link/controls.h"

#include "proto/play.pb.h"

namespace periapsis {
namespace {

constexpr double full_move = 127;
constexpr int counter_bits = 4;

constexpr std::uint32_t counter_mask(int button) {
    return 0xFU << (button * counter_bits);
}

}  // namespace

std::uint32_t count_presses(std::uint32_t counters, std::uint32_t pressed) {
    for (int button = 0; button < max_buttons; ++button) {
        if ((pressed >> button & 1U) == 0) continue;
        const std::uint32_t mask = counter_mask(button);
        counters = (counters & ~mask) | ((counters + (1U << (button * counter_bits))) & mask);
    }
    return counters;
}

void write_controls(const Input& input, std::uint32_t counters, pb::Controls& controls) {
    controls.set_move_x(static_cast<int>(std::lround(input.move.x * full_move)));
    controls.set_move_y(static_cast<int>(std::lround(input.move.y * full_move)));
    controls.set_held(input.held);
    controls.set_presses(counters);
    controls.set_point_x(static_cast<int>(std::lround(input.point.x)));
    controls.set_point_y(static_cast<int>(std::lround(input.point.y)));
    controls.set_aim(static_cast<pb::Controls::Aim>(input.aim));
    controls.set_aim_angle(to_steps(input.aim_angle, aim_steps));
}

Input read_controls(const pb::Controls& controls, std::uint32_t& counters) {
    Input input{.move = at_most(Vec2(controls.move_x(), controls.move_y()) / full_move, 1),
                .held = controls.held()};
    if (pb::Controls::Aim_IsValid(controls.aim())) input.aim = static_cast<Aim>(controls.aim());
    input.aim_angle = from_steps(controls.aim_angle() % aim_steps, aim_steps);
    input.point = {controls.point_x(), controls.point_y()};
    const std::uint32_t changed = counters ^ controls.presses();
    for (int button = 0; changed != 0 && button < max_buttons; ++button) {
        if ((changed & counter_mask(button)) != 0) input.pressed |= 1U << button;
    }
    counters = controls.presses();
    return input;
}

}  // namespace periapsis
