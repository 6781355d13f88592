#include "common/view/view.h"

#include <doctest/doctest.h>

#include <limits>

#include "common/games/black_hole.h"
#include "common/link/match_info.h"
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

TEST_CASE("a client reads a schema with more or fewer tables or columns at the end") {
    Schema longer = ships();
    longer[0].columns.push_back({"shield"});
    Schema wider = ships();
    wider.push_back({"mines"});
    for (const Schema& known : {ships(), longer, wider}) {
        for (const Schema& offered : {ships(), longer, wider}) CHECK(can_read(known, offered));
    }
}

TEST_CASE("a client refuses a schema that conflicts with its own, whichever is the longer") {
    Schema other = ships();
    std::vector<Column>& columns = other[0].columns;
    SUBCASE("columns in another order") {
        std::swap(columns[0], columns[1]);
    }
    SUBCASE("a column gone from the middle") {
        columns.erase(columns.begin() + 1);
    }
    SUBCASE("an angle in other units") {
        columns[1].period = 64;
    }
    SUBCASE("another table in front") {
        other.insert(other.begin(), {"mines"});
    }
    CHECK_FALSE(can_read(ships(), other));
    CHECK_FALSE(can_read(other, ships()));
}

struct ShieldedShipRow {
    static constexpr std::size_t table = 0;
    Cell id = 0;
    Cell x = 0;
    Cell shield = 9;
};

struct MineRow {
    static constexpr std::size_t table = 1;
    Cell id = 0;
};

TEST_CASE("a column that a view lacks reads as 0, and one that the client does not know is skipped") {
    const auto read = [](const Table& table) {
        Cells cells;
        for (const ShieldedShipRow& row : View{{table}}.rows<ShieldedShipRow>())
            cells.insert(cells.end(), {row.id, row.x, row.shield});
        return cells;
    };
    CHECK(read({2, {1, 10, 2, 20}}) == Cells{1, 10, 0, 2, 20, 0});
    CHECK(read({4, {1, 10, 5, 7, 2, 20, 6, 7}}) == Cells{1, 10, 5, 2, 20, 6});
}

TEST_CASE("a table that a view lacks is empty") {
    CHECK(View{{{2, {1, 10}}}}.rows<MineRow>().empty());
}

TEST_CASE("a dial that a match lacks reads as 0, or as the value given for that") {
    const SharedDials dials{{"width", 800}};
    CHECK(dial_value(dials, "width", 5) == 800);
    CHECK(dial_value(dials, "depth", 5) == 5);
    CHECK(dial_value(dials, "depth") == 0);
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
