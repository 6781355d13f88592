// The shapes and colours of drones, robots and power-ups.
#pragma once

#include "client/gfx/canvas.h"
#include "common/games/wave_defence.h"

namespace periapsis::wave_defence {

Colour colour_of(RobotKind kind);
Colour colour_of(Power power);
Colour colour_of(Alert alert);
Colour colour_of(const BeaconRow& beacon);

struct Pose {
    Vec2 centre;
    double facing = 0;
    double radius = 0;
};

// `flash` (just hit) and `charge` (about to attack) go from 0 to 1.
void draw_robot(Canvas& canvas, RobotKind kind, Pose pose, double flash, double charge, double time_s);
// `legs` is the legs' reach, in multiples of the body's radius.
void draw_stomper(Canvas& canvas, Pose pose, double legs, double flash);
// The mark over a robot's head.
void draw_alert(Canvas& canvas, Alert alert, Vec2 centre, double time_s);
void draw_beacon(Canvas& canvas, const BeaconRow& beacon, double radius, double time_s);
void draw_drone(Canvas& canvas, Pose pose, int barrels, int seat, Colour colour, double time_s);
void draw_power(Canvas& canvas, Power power, Vec2 centre, double radius, double strength = 1);

}  // namespace periapsis::wave_defence
