// Converts game values to JSON for the advisor. They are rounded, since short numbers cost fewer tokens.
#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>

#include "common/base/clock.h"
#include "common/base/geometry.h"
#include "common/os/report.h"

namespace periapsis {

inline boost::json::array json_pair(Vec2 vector) {
    return {std::lrint(vector.x), std::lrint(vector.y)};
}

inline double seconds_of(Tick ticks) {
    return rounded(ticks * tick_s, 1);
}

}  // namespace periapsis
