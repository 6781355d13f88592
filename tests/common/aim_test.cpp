#include <doctest/doctest.h>

#include "common/link/controls.h"
#include "proto/play.pb.h"

namespace periapsis {
namespace {

Input received(const pb::Controls& sent) {
    pb::Controls controls;
    REQUIRE(controls.ParseFromString(sent.SerializeAsString()));
    std::uint32_t counters = 0;
    return read_controls(controls, counters);
}

TEST_CASE("aim survives the wire, to within half of a 65,536th of a turn") {
    for (const Aim aim : {Aim::none, Aim::pointer, Aim::keys, Aim::stick}) {
        for (const double angle : {0.0, 1.0, -1e-6, -2.5, pi, -pi, 20.0}) {
            pb::Controls controls;
            write_controls({.aim = aim, .aim_angle = angle}, 0, controls);
            const Input input = received(controls);
            CHECK(input.aim == aim);
            CHECK(std::abs(wrapped_gap(angle, input.aim_angle)) <= pi / 65536);
        }
    }
}

TEST_CASE("an unknown kind of aim is no aim, and an angle past a turn wraps") {
    pb::Controls controls;
    controls.set_aim(static_cast<pb::Controls::Aim>(4));
    controls.set_aim_angle(65536 + 16384);
    CHECK(received(controls).aim == Aim::none);
    CHECK(received(controls).aim_angle == doctest::Approx(pi / 2));
}

}  // namespace
}  // namespace periapsis
