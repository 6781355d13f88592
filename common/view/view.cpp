#include "common/view/view.h"

#include <algorithm>

#include "common/base/geometry.h"

namespace periapsis {
namespace {

double gap_between(const Column& column, double from, double to) {
    return column.period == 0 ? to - from : wrapped_gap(from, to, column.period);
}

// Interpolates along a parabola through all three values, or along a line if `earlier` is null.
Cell blend(const Column& column, const Cell* earlier, double ratio, Cell from, Cell to, double share) {
    const double gap = gap_between(column, from, to);
    const double bend =
        earlier == nullptr ? 0 : (gap_between(column, *earlier, from) * ratio - gap) * ratio / (ratio + 1);
    const long long moved =
        std::llround(from + share * (gap + (1 - share) * std::clamp(bend, -std::abs(gap), std::abs(gap))));
    return static_cast<Cell>(column.period == 0 ? moved
                                                : (moved % column.period + column.period) % column.period);
}

// Advances `cells` to the row with this id, and returns its columns, or null if there is no such row.
const Cell* seek(std::span<const Cell>& cells, std::size_t width, Cell id) {
    while (!cells.empty() && cells[0] < id) cells = cells.subspan(width);
    return !cells.empty() && cells[0] == id ? cells.data() + 1 : nullptr;
}

}  // namespace

bool is_within_limits(const View& view) {
    std::size_t cells = 0;
    for (const Table& table : view.tables) {
        if (table.size() > max_rows) return false;
        cells += table.cells.size();
    }
    return cells <= max_view_cells;
}

bool can_read(const Schema& known, const Schema& offered) {
    const auto agree_on_prefix = [](const auto& ours, const auto& theirs, auto agree) {
        const auto shared = std::min(std::ssize(ours), std::ssize(theirs));
        return std::equal(ours.begin(), ours.begin() + shared, theirs.begin(), agree);
    };
    return agree_on_prefix(known, offered, [&](const TableSchema& ours, const TableSchema& theirs) {
        return ours.name == theirs.name && agree_on_prefix(ours.columns, theirs.columns, std::equal_to());
    });
}

double dial_value(const SharedDials& dials, std::string_view name, double if_missing) {
    const auto found = dials.find(name);
    return found == dials.end() ? if_missing : found->second;
}

void View::reset(const Schema& schema) {
    tables.resize(schema.size());
    for (std::size_t i = 0; i < schema.size(); ++i) {
        tables[i].width = schema[i].columns.size() + 1;
        tables[i].cells.clear();
    }
}

void interpolate(const Schema& schema, const View& from, const View& to, double share, View& result,
                 PriorView prior) {
    result = from;
    for (std::size_t index = 0; index < schema.size(); ++index) {
        const std::vector<Column>& columns = schema[index].columns;
        if (std::ranges::none_of(columns, &Column::blends)) continue;
        Table& table = result.tables[index];
        std::span<const Cell> later = to.tables[index].cells;
        std::span<const Cell> earlier;
        if (prior.view != nullptr) earlier = prior.view->tables[index].cells;
        for (std::size_t at = 0; at < table.cells.size(); at += table.width) {
            const Cell* next = seek(later, table.width, table.cells[at]);
            const Cell* last = seek(earlier, table.width, table.cells[at]);
            for (std::size_t column = 0; next != nullptr && column < columns.size(); ++column) {
                Cell& cell = table.cells[at + 1 + column];
                if (columns[column].blends && cell != next[column])
                    cell = blend(columns[column], last != nullptr ? last + column : nullptr, prior.ratio,
                                 cell, next[column], share);
            }
        }
    }
}

}  // namespace periapsis
