// When two things in straight flight on a torus first touch. This is solved exactly, not stepped, so fast
// balls cannot tunnel.
#pragma once

#include "common/base/geometry.h"

namespace periapsis::near_miss {

// `gap` is any vector from one to the other on the torus, and `closing` is its rate of change. Returns the
// first time from 0 to `horizon` at which they are within `reach`, which must be at most a quarter of the
// shorter side. The cost is one step for each side's length of relative travel.
std::optional<double> first_contact(Vec2 gap, Vec2 closing, double reach, Vec2 size, double horizon);

}  // namespace periapsis::near_miss
