// The steps that turn one view into another, and events as numbers. docs/protocol.md defines both.
#pragma once

#include <boost/container/flat_map.hpp>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "common/view/view.h"

namespace periapsis {

// A table and an id.
using RowKey = std::pair<std::size_t, Cell>;
// For each row that a delta had no room for: the tick since which it has waited.
using Backlog = boost::container::flat_map<RowKey, Tick>;

// What packed sint32 values take on the wire.
std::size_t wire_bytes(std::span<const Cell> words);

// Writes steps of at most `max_bytes`. Rows that do not fit stay as the baseline has them, and are returned;
// the first table goes first, and then those in `waiting`, the baseline's own backlog.
Backlog write_delta(const View& baseline, const View& target, const Backlog& waiting, Tick now,
                    std::size_t max_bytes, std::vector<Cell>& steps);

// False if the steps are malformed, which leaves `result` unusable.
bool apply_delta(const View& baseline, std::span<const Cell> steps, View& result);

// For drawing a delta that left rows out: where `decoded` is only as its baseline was, takes the row, or its
// absence, from `earlier`, a picture that is newer than the baseline.
void patch_view(const View& baseline, const View& decoded, const View& earlier,
                const std::function<bool(RowKey)>& may_borrow, View& result);

void write_events(std::span<const Event> events, Tick now, std::vector<Cell>& words);
// Appends those that happened after the tick `after`. False, and appends none, if the words are malformed.
bool read_events(std::span<const Cell> words, Tick now, Tick after, std::vector<Event>& events);

}  // namespace periapsis
