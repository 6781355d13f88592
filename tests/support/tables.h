// What every table of a view must be, whether a game wrote it or a delta did.
#pragma once

#include "common/view/view.h"

namespace periapsis {

inline bool is_well_formed(const Table& table) {
    Cell previous = -1;
    for (std::size_t i = 0; i < table.size(); ++i) {
        if (table.row(i)[0] <= previous) return false;
        previous = table.row(i)[0];
    }
    return table.cells.size() % table.width == 0 && table.size() <= max_rows;
}

}  // namespace periapsis
