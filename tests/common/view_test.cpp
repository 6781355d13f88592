#include "common/view/view.h"

#include <doctest/doctest.h>

#include <limits>

#include "common/games/black_hole.h"
#include "common/view/match_info.h"
#include "proto/lobby.pb.h"

namespace periapsis {
namespace {

using Cells = std::vector<Cell>;

Schema ships() {
    return {{"ships", {{"x", true}, {"facing", true, 256}, {"seat"}}}};
}

Cells between(const Cells& from, const Cells& to, double share) {
    View result;
    interpolate(ships(), {{{4, from}}}, {{{4, to}}}, share, result);
    return result.tables[0].cells;
}

std::optional<MatchInfo> after_the_wire(const MatchInfo& info) {
    pb::MatchInfo message;
    write_match_info(info, message);
    return read_match_info(message);
}

TEST_CASE("a column that blends moves evenly, and any other holds") {
    CHECK(between({0, -100, 10, 1}, {0, 300, 50, 2}, 0) == Cells{0, -100, 10, 1});
    CHECK(between({0, -100, 10, 1}, {0, 300, 50, 2}, 0.25) == Cells{0, 0, 20, 1});
    CHECK(between({0, -100, 10, 1}, {0, 300, 50, 2}, 0.999) == Cells{0, 300, 50, 1});
}

TEST_CASE("given the view before, a thing keeps to its curve across a gap, and never overshoots") {
    const auto x_halfway = [](Cell earlier, Cell from, Cell to) {
        const View before{{{4, {0, earlier, 0, 0}}}};
        View result;
        interpolate(ships(), {{{4, {0, from, 0, 0}}}}, {{{4, {0, to, 0, 0}}}}, 0.5, result, {&before, 4});
        return result.tables[0].cells[1];
    };
    // x = 10 t², at t = 4, 5 and 9.
    CHECK(x_halfway(160, 250, 810) == 490);
    CHECK(x_halfway(-5000, 250, 250) == 250);
    CHECK(x_halfway(-5000, 250, 350) == 325);
}

TEST_CASE("an angle turns the short way round") {
    CHECK(between({0, 0, 250, 0}, {0, 0, 10, 0}, 0.5)[2] == 2);
    CHECK(between({0, 0, 10, 0}, {0, 0, 250, 0}, 0.75)[2] == 254);
    CHECK(between({0, 0, 0, 0}, {0, 0, 126, 0}, 0.5)[2] == 63);
    CHECK(between({0, 0, 0, 0}, {0, 0, 130, 0}, 0.5)[2] == 193);
}

TEST_CASE("a row that is about to go stays put, and a new one does not show early") {
    CHECK(between({1, 10, 0, 0, 3, 10, 0, 0}, {2, 90, 0, 0, 3, 90, 0, 0}, 0.5) ==
          Cells{1, 10, 0, 0, 3, 50, 0, 0});
}

TEST_CASE("a client reads a schema that adds tables or columns at the end, and no other") {
    Schema longer = ships();
    longer[0].columns.push_back({"shield"});
    CHECK(can_read(ships(), longer));
    CHECK_FALSE(can_read(longer, ships()));

    Schema wider = ships();
    wider.push_back({"mines"});
    CHECK(can_read(ships(), wider));
    CHECK_FALSE(can_read(wider, ships()));

    std::swap(longer[0].columns[0], longer[0].columns[1]);
    CHECK_FALSE(can_read(ships(), longer));
}

TEST_CASE("a match's description survives the wire, unless it passes a limit") {
    const MatchInfo arena{3, "black-hole", black_hole::schema(), {{"width", 1000.5}}};
    CHECK(after_the_wire(arena) == arena);

    CHECK(after_the_wire({.schema = Schema(max_tables)}));
    CHECK_FALSE(after_the_wire({.schema = Schema(max_tables + 1)}));
    CHECK(after_the_wire({.schema = {{"wide", std::vector<Column>(max_columns)}}}));
    CHECK_FALSE(after_the_wire({.schema = {{"wide", std::vector<Column>(max_columns + 1)}}}));
    CHECK_FALSE(after_the_wire({.dials = {{"width", std::numeric_limits<double>::quiet_NaN()}}}));
}

}  // namespace
}  // namespace periapsis
