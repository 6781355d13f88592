#include "common/view/view.h"

#include <algorithm>

#include "common/geometry.h"

namespace periapsis {
namespace {

Cell blend(const Column& column, double from, double to, double share) {
    if (column.period == 0) return static_cast<Cell>(std::llround(std::lerp(from, to, share)));
    const long long moved = std::llround(from + share * wrapped_gap(from, to, column.period));
    return static_cast<Cell>((moved % column.period + column.period) % column.period);
}

}  // namespace

bool can_read(const Schema& known, const Schema& offered) {
    const auto extends = [](const TableSchema& ours, const TableSchema& theirs) {
        return ours.name == theirs.name && ours.columns.size() <= theirs.columns.size() &&
               std::equal(ours.columns.begin(), ours.columns.end(), theirs.columns.begin());
    };
    return known.size() <= offered.size() && std::equal(known.begin(), known.end(), offered.begin(), extends);
}

void View::reset(const Schema& schema) {
    tables.resize(schema.size());
    for (std::size_t i = 0; i < schema.size(); ++i) {
        tables[i].width = schema[i].columns.size() + 1;
        tables[i].cells.clear();
    }
}

void interpolate(const Schema& schema, const View& from, const View& to, double share, View& result) {
    result = from;
    for (std::size_t index = 0; index < schema.size(); ++index) {
        const std::vector<Column>& columns = schema[index].columns;
        Table& table = result.tables[index];
        const std::vector<Cell>& later = to.tables[index].cells;
        std::size_t other = 0;
        for (std::size_t at = 0; at < table.cells.size(); at += table.width) {
            while (other < later.size() && later[other] < table.cells[at]) other += table.width;
            if (other == later.size() || later[other] != table.cells[at]) continue;
            for (std::size_t column = 0; column < columns.size(); ++column) {
                Cell& cell = table.cells[at + 1 + column];
                if (columns[column].blends)
                    cell = blend(columns[column], cell, later[other + 1 + column], share);
            }
        }
    }
}

}  // namespace periapsis
