// Ways to look at a match of any game from outside.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>

#include "server/tools/simulate.h"

namespace periapsis {

inline doctest::Approx about(double value) {
    return doctest::Approx(value).epsilon(1e-6);
}

inline View view_of(const Match& match, const Schema& schema, SeatSet seats = 0) {
    View view;
    view.reset(schema);
    match.view(match.viewpoint(seats), view);
    return view;
}

inline Figure figure_in(const SimTotals& totals, const std::string& name) {
    const auto found = std::ranges::find(totals.figures, name, &Figure::name);
    REQUIRE(found != totals.figures.end());
    return *found;
}

}  // namespace periapsis
