// When two things in straight flight on a torus first touch. It is solved, so no speed can slip through.
#pragma once

#include "common/base/geometry.h"

namespace periapsis::near_miss {

// `gap` is from one to the other by any way round, and `closing` is how that changes in a unit of time. Gives
// the first time from 0 to `horizon` at which they are within `reach`, which is at most a quarter of the
// shorter side. It takes one step for each side's length that they cover.
std::optional<double> first_contact(Vec2 gap, Vec2 closing, double reach, Vec2 size, double horizon);

}  // namespace periapsis::near_miss
