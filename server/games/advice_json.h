// The games' values as an advisor is shown them. Whole numbers cost the fewest tokens.
#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>

#include "common/base/clock.h"
#include "common/base/geometry.h"
#include "common/os/report.h"

namespace periapsis {

inline boost::json::array pair_of(Vec2 vector) {
    return {std::lrint(vector.x), std::lrint(vector.y)};
}

inline double seconds_of(Tick ticks) {
    return rounded(ticks * tick_s, 1);
}

}  // namespace periapsis
