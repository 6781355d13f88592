#include "common/view/delta.h"

#include <algorithm>
#include <limits>

namespace periapsis {
namespace {

// A step above 0 writes the row at the cursor: it is 1 more than the mask of the columns that change.
// A step below `remove_row` moves the cursor on by `remove_row - step` ids.
constexpr Cell next_table = 0;
constexpr Cell remove_row = -1;
constexpr std::size_t max_word_bytes = 5;
constexpr std::size_t event_words = 6;

using Row = std::span<const Cell>;

constexpr std::array<Cell, max_columns + 1> zero_row{};

// Differences wrap around, so that they never overflow.
Cell wrapping_subtract(Cell a, Cell b) {
    return static_cast<Cell>(static_cast<std::uint32_t>(a) - static_cast<std::uint32_t>(b));
}

Cell wrapping_add(Cell a, Cell b) {
    return static_cast<Cell>(static_cast<std::uint32_t>(a) + static_cast<std::uint32_t>(b));
}

// `before` is empty for a new row, and `after` for one that has gone.
struct Change {
    std::size_t table = 0;
    Cell id = 0;
    Row before;
    Row after;
};

template <typename Visit>
void for_each_change(const View& baseline, const View& target, Visit visit) {
    for (std::size_t table = 0; table < target.tables.size(); ++table) {
        const std::size_t width = target.tables[table].width;
        Row old_cells = baseline.tables[table].cells;
        Row new_cells = target.tables[table].cells;
        if (std::ranges::equal(old_cells, new_cells)) continue;
        while (!old_cells.empty() || !new_cells.empty()) {
            const bool has_old = !old_cells.empty() && (new_cells.empty() || old_cells[0] <= new_cells[0]);
            const bool has_new = !new_cells.empty() && (old_cells.empty() || new_cells[0] <= old_cells[0]);
            const Change change{table, has_new ? new_cells[0] : old_cells[0],
                                old_cells.first(has_old ? width : 0), new_cells.first(has_new ? width : 0)};
            if (!std::ranges::equal(change.before, change.after)) visit(change);
            old_cells = old_cells.subspan(change.before.size());
            new_cells = new_cells.subspan(change.after.size());
        }
    }
}

void write_row(const Change& change, std::vector<Cell>& steps) {
    const std::size_t head = steps.size();
    steps.push_back(change.after.empty() ? remove_row : 1);
    const Row before = change.before.empty() ? Row(zero_row) : change.before;
    for (std::size_t column = 1; column < change.after.size(); ++column) {
        if (change.after[column] == before[column]) continue;
        steps[head] += 1 << (column - 1);
        steps.push_back(wrapping_subtract(change.after[column], before[column]));
    }
}

void write_changes(const View& baseline, const View& target, const Backlog& left_out,
                   std::vector<Cell>& steps) {
    steps.clear();
    std::size_t table = 0;
    std::int64_t cursor = 0;
    for_each_change(baseline, target, [&](const Change& change) {
        if (!left_out.empty() && left_out.contains({change.table, change.id})) return;
        for (; table < change.table; ++table, cursor = 0) steps.push_back(next_table);
        if (change.id > cursor) steps.push_back(static_cast<Cell>(remove_row - (change.id - cursor)));
        write_row(change, steps);
        cursor = std::int64_t{change.id} + 1;
    });
}

Backlog choose_backlog(const View& baseline, const View& target, const Backlog& waiting, Tick now,
                       std::size_t max_bytes) {
    struct Candidate {
        RowKey key;
        Tick since = 0;
        std::size_t bytes = 0;
        bool fits = false;
    };
    std::vector<Candidate> candidates;
    std::vector<Cell> words;
    for_each_change(baseline, target, [&](const Change& change) {
        // Assumes the longest cursor move to this row, which happens when no row before it is sent.
        words.assign(1, remove_row - change.id);
        write_row(change, words);
        const auto found = waiting.find({change.table, change.id});
        candidates.push_back(
            {{change.table, change.id}, found == waiting.end() ? now : found->second, wire_bytes(words)});
    });
    std::vector<Candidate*> by_urgency;
    by_urgency.reserve(candidates.size());
    for (Candidate& row : candidates) by_urgency.push_back(&row);
    std::ranges::stable_sort(by_urgency, {},
                             [](const Candidate* row) { return std::pair(row->key.first != 0, row->since); });
    std::size_t bytes = target.tables.size();
    for (Candidate* row : by_urgency) row->fits = (bytes += row->bytes) <= max_bytes;

    Backlog left_out;
    for (const Candidate& row : candidates) {
        if (!row.fits) left_out.emplace_hint(left_out.end(), row.key, row.since);
    }
    return left_out;
}

// Consumes one table's steps, and the step that ends them.
bool apply_to_table(const Table& baseline, Row& steps, Table& result) {
    const std::size_t width = result.width = baseline.width;
    result.cells.clear();
    result.cells.reserve(baseline.cells.size());
    Row old_cells = baseline.cells;
    const auto take = [](Row& words, std::size_t count) {
        const Row taken = words.first(count);
        words = words.subspan(count);
        return taken;
    };
    const auto keep = [&result](Row row) { result.cells.insert(result.cells.end(), row.begin(), row.end()); };

    for (std::int64_t cursor = 0; !steps.empty();) {
        const Cell step = take(steps, 1)[0];
        if (step == next_table) break;
        if (step < remove_row) {
            cursor += std::int64_t{remove_row} - step;
            continue;
        }
        if (cursor > std::numeric_limits<Cell>::max()) return false;
        const auto id = static_cast<Cell>(cursor++);
        std::size_t unchanged = 0;
        while (unchanged < old_cells.size() && old_cells[unchanged] < id) unchanged += width;
        if (unchanged > 0) keep(take(old_cells, unchanged));
        const Row before =
            !old_cells.empty() && old_cells[0] == id ? take(old_cells, width) : Row(zero_row).first(width);
        if (step == remove_row) continue;

        const auto mask = static_cast<std::uint32_t>(step - 1);
        if (mask >> (width - 1) != 0 || std::popcount(mask) > std::ssize(steps)) return false;
        result.cells.push_back(id);
        for (std::size_t column = 1; column < width; ++column) {
            result.cells.push_back(
                wrapping_add(before[column], (mask >> (column - 1) & 1U) != 0 ? take(steps, 1)[0] : 0));
        }
    }
    keep(old_cells);
    return result.size() <= max_rows;
}

}  // namespace

std::size_t wire_bytes(std::span<const Cell> words) {
    std::size_t bytes = 0;
    for (const Cell word : words) {
        const auto zigzag = static_cast<std::uint32_t>(word) << 1 ^ static_cast<std::uint32_t>(word >> 31);
        bytes += (std::bit_width(zigzag | 1U) + 6) / 7;
    }
    return bytes;
}

Backlog write_delta(const View& baseline, const View& target, const Backlog& waiting, Tick now,
                    std::size_t max_bytes, std::vector<Cell>& steps) {
    write_changes(baseline, target, {}, steps);
    if (steps.size() * max_word_bytes <= max_bytes || wire_bytes(steps) <= max_bytes) return {};
    Backlog left_out = choose_backlog(baseline, target, waiting, now, max_bytes);
    write_changes(baseline, target, left_out, steps);
    return left_out;
}

bool apply_delta(const View& baseline, std::span<const Cell> steps, View& result) {
    result.tables.resize(baseline.tables.size());
    for (std::size_t table = 0; table < baseline.tables.size(); ++table) {
        if (!apply_to_table(baseline.tables[table], steps, result.tables[table])) return false;
    }
    return steps.empty();
}

void patch_view(const View& baseline, const View& decoded, const View& earlier,
                const std::function<bool(RowKey)>& may_borrow, View& result) {
    Backlog kept;
    for_each_change(baseline, decoded, [&kept](const Change& change) { kept[{change.table, change.id}]; });
    for_each_change(decoded, earlier, [&](const Change& change) {
        const RowKey key{change.table, change.id};
        // The first table is never deferred, so a row of it that equals the baseline really has changed back.
        if (!kept.contains(key) && (change.table == 0 || !may_borrow(key))) kept[key];
    });
    std::vector<Cell> steps;
    write_changes(decoded, earlier, kept, steps);
    // The borrowed rows can take a table over its limit.
    if (!apply_delta(decoded, steps, result)) result = decoded;
}

void write_events(std::span<const Event> events, Tick now, std::vector<Cell>& words) {
    words.clear();
    for (const Event& event : events) {
        words.insert(words.end(), {static_cast<Cell>(now - event.tick), event.kind, event.x, event.y,
                                   event.subject, event.cause});
    }
}

bool read_events(std::span<const Cell> words, Tick now, Tick after, std::vector<Event>& events) {
    if (words.size() % event_words != 0) return false;
    for (; !words.empty(); words = words.subspan(event_words)) {
        const Tick tick = now - static_cast<Tick>(words[0]);
        if (tick > after && tick <= now)
            events.push_back({tick, words[1], words[2], words[3], words[4], words[5]});
    }
    return true;
}

}  // namespace periapsis
