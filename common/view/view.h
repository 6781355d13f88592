// What a player sees of a match at one tick: tables of whole numbers, the same in form for every game.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/clock.h"

namespace periapsis {

using Cell = std::int32_t;

constexpr std::size_t max_tables = 16;
constexpr std::size_t max_columns = 24;
constexpr std::size_t max_rows = 4096;
constexpr std::size_t max_view_cells = 100'000;
// A snapshot is never a delta from a view older than this.
constexpr Tick max_baseline_age = 2 * ticks_per_second;

struct Column {
    std::string name;
    // Whether the value is interpolated between two snapshots. If not, it holds until the second.
    bool blends = false;
    // The value at which the column wraps to 0, as an angle does; 0 if it does not wrap.
    Cell period = 0;

    bool operator==(const Column&) const = default;
};

struct TableSchema {
    std::string name;
    // Excludes the id. The first five columns cost the fewest bytes, so put those that change most there.
    std::vector<Column> columns;

    bool operator==(const TableSchema&) const = default;
};

// When a snapshot overflows, the first table's rows are never deferred, so use it for the few that matter
// most.
using Schema = std::vector<TableSchema>;

// Whether a client built for `known` can read views of `offered`. Releases only add tables and columns at the
// end, so either may have more of them, and the two must agree on all that both have.
bool can_read(const Schema& known, const Schema& offered);

// The dials that a client needs in order to draw, by name.
using SharedDials = std::map<std::string, double, std::less<>>;

// An older server or replay lacks the dials that were added since, which then read as `if_missing`.
double dial_value(const SharedDials& dials, std::string_view name, double if_missing = 0);

// Rows in rising order of id. A thing that jumps, such as a ship that respawns, takes a new id.
struct Table {
    // Cells in each row: the id, and then the columns.
    std::size_t width = 1;
    std::vector<Cell> cells;

    std::size_t size() const { return cells.size() / width; }
    std::span<const Cell> row(std::size_t index) const { return {cells.data() + index * width, width}; }

    bool operator==(const Table&) const = default;
};

// Marks a column of `Row` as interpolated between snapshots. `period` is as in Column.
template <typename Row>
struct Blend {
    Cell Row::*member;
    Cell period = 0;
};

// A game reads and writes each table through a row struct of Cells: `id`, then the columns. Its constants are
// `table`, the index in the schema, and optionally `blends`, a list of Blend, and `row_limit`, past which
// rows are not read, whatever a server sends. table_of.h derives the schema from the struct.
struct View {
    std::vector<Table> tables;

    // Empties the view, keeping its allocated memory.
    void reset(const Schema& schema);

    template <typename Row>
    void add(const Row& row) {
        Table& table = tables[Row::table];
        const auto cells = std::bit_cast<std::array<Cell, sizeof(Row) / sizeof(Cell)>>(row);
        assert(cells.size() == table.width && row.id >= 0);
        assert(table.cells.empty() || table.row(table.size() - 1)[0] < row.id);
        table.cells.insert(table.cells.end(), cells.begin(), cells.end());
    }

    // A view from an older server or replay may lack the table, which is then empty, or its last columns,
    // which are then 0.
    template <typename Row>
    std::vector<Row> rows() const {
        if (Row::table >= tables.size()) return {};
        const Table& table = tables[Row::table];
        std::size_t count = table.size();
        if constexpr (requires { Row::row_limit; }) count = std::min<std::size_t>(count, Row::row_limit);
        std::vector<Row> found(count);
        std::array<Cell, sizeof(Row) / sizeof(Cell)> cells{};
        for (std::size_t i = 0; i < found.size(); ++i) {
            std::copy_n(table.row(i).begin(), std::min(table.width, cells.size()), cells.begin());
            found[i] = std::bit_cast<Row>(cells);
        }
        return found;
    }

    // For a table of one row. All zeros if it has none.
    template <typename Row>
    Row only() const {
        const std::vector<Row> found = rows<Row>();
        return found.empty() ? Row{} : found.front();
    }

    bool operator==(const View&) const = default;
};

bool is_within_limits(const View& view);

// Something that happened at one tick, to be shown or heard once. The game gives the fields their meaning.
struct Event {
    Tick tick = 0;
    Cell kind = 0;
    Cell x = 0;
    Cell y = 0;
    Cell subject = 0;
    Cell cause = 0;

    bool operator==(const Event&) const = default;
};

// Binary search in a list sorted by id. Null if the id is not there.
template <typename Thing>
const Thing* find_by_id(const std::vector<Thing>& things, Cell id) {
    const auto found = std::ranges::lower_bound(things, id, {}, &Thing::id);
    return found != things.end() && found->id == id ? &*found : nullptr;
}

// The view before the two that are interpolated, which gives each row's initial velocity.
struct PriorView {
    const View* view = nullptr;
    // The time from `from` to `to`, divided by the time from this view to `from`.
    double ratio = 1;
};

// Moves each row of `from` by `share` of the way to the row of `to` with the same id. The path is a straight
// line, or with a prior view a curve that starts at the row's earlier velocity. It never overshoots.
void interpolate(const Schema& schema, const View& from, const View& to, double share, View& result,
                 PriorView prior = {});

}  // namespace periapsis
