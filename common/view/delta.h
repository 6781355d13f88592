// Delta encoding of views, and the encoding of events. docs/protocol.md defines both.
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
// The rows that did not fit in a delta, each with the tick since which it has been deferred.
using Backlog = boost::container::flat_map<RowKey, Tick>;

// The size of these values on the wire, as packed sint32.
std::size_t wire_bytes(std::span<const Cell> words);

// Writes a delta of at most `max_bytes`, and returns the rows that did not fit, which keep their baseline
// values. The first table has priority, and then the rows in `waiting`, which is the baseline's backlog.
Backlog write_delta(const View& baseline, const View& target, const Backlog& waiting, Tick now,
                    std::size_t max_bytes, std::vector<Cell>& steps);

// False if the steps are malformed, which leaves `result` unusable.
bool apply_delta(const View& baseline, std::span<const Cell> steps, View& result);

// Prepares a partial delta for drawing, so that deferred rows do not jump back in time. A row that `decoded`
// left as in its baseline is taken from `earlier`, a view newer than the baseline, or removed if `earlier`
// lacks it.
void patch_view(const View& baseline, const View& decoded, const View& earlier,
                const std::function<bool(RowKey)>& may_borrow, View& result);

void write_events(std::span<const Event> events, Tick now, std::vector<Cell>& words);
// Appends the events that happened after the tick `after`. If the words are malformed, appends none and
// returns false.
bool read_events(std::span<const Cell> words, Tick now, Tick after, std::vector<Event>& events);

}  // namespace periapsis
