#include "common/view/delta.h"

#include <algorithm>
#include <limits>

#include "common/base/random.h"
#include "tests/support/property.h"
#include "tests/support/tables.h"

namespace periapsis {
namespace {

using Words = std::vector<Cell>;

constexpr std::size_t no_limit = 1'000'000;
constexpr Cell lowest = std::numeric_limits<Cell>::min();
constexpr Cell highest = std::numeric_limits<Cell>::max();

// Mostly from a few values, so that two views share some rows and cells.
View any_view(Random& random) {
    View view;
    for (const std::size_t width : {std::size_t{3}, std::size_t{1}, max_columns + 1, std::size_t{6}}) {
        Table table{.width = width};
        for (const Cell id : {0, 1, 2, 3, 7, 64, 65, 9000, highest - 1, highest}) {
            if (random.chance(0.5)) continue;
            table.cells.push_back(id);
            for (std::size_t column = 1; column < width; ++column) {
                const std::array values{0, 0, 0, 1, -1, lowest, highest, static_cast<Cell>(random.bits())};
                table.cells.push_back(values.at(random.below(values.size())));
            }
        }
        view.tables.push_back(table);
    }
    return view;
}

View one_table(std::size_t width, const Words& cells) {
    return {{{width, cells}}};
}

Words delta(const View& baseline, const View& target) {
    Words steps;
    write_delta(baseline, target, {}, 1, no_limit, steps);
    return steps;
}

bool is_accepted(const Words& steps) {
    View result;
    return apply_delta(one_table(3, {}), steps, result);
}

TEST_CASE("the worked example in docs/protocol.md is what the server writes") {
    const View baseline{{{3, {0, 100, 50, 1, 200, 60, 2, 300, 70}}, {2, {0, 9}}}};
    const View target{{{3, {0, 103, 50, 1, 200, 60, 7, 0, -4}}, {2, {0, 8}}}};
    const Words steps{2, 3, -2, -1, -5, 3, -4, 0, 2, -1};

    CHECK(delta(baseline, target) == steps);
    CHECK(wire_bytes(steps) == 10);
    View rebuilt;
    CHECK(apply_delta(baseline, steps, rebuilt));
    CHECK(rebuilt == target);
}

TEST_CASE("a delta turns any view into any other, and an unchanged view costs nothing") {
    const auto property = [](std::uint64_t seed) {
        Random random(seed);
        const View baseline = any_view(random);
        const View target = any_view(random);
        View rebuilt = any_view(random);
        RC_ASSERT(apply_delta(baseline, delta(baseline, target), rebuilt));
        RC_ASSERT(rebuilt == target);
        RC_ASSERT(delta(target, target).empty());
    };
    check_property(property, 500);
}

TEST_CASE("deltas keep to their budget, and a few of them deliver everything") {
    check_property([](std::uint64_t seed) {
        Random random(seed);
        // The least that holds the widest row.
        const std::size_t budget = 140 + random.below(300);
        View held = any_view(random);
        const View target = any_view(random);
        Backlog backlog;
        for (Tick tick = 1; tick <= 40; ++tick) {
            Words steps;
            backlog = write_delta(held, target, backlog, tick, budget, steps);
            RC_ASSERT(wire_bytes(steps) <= budget);
            RC_ASSERT(apply_delta(View(held), steps, held));
            RC_ASSERT(backlog.empty() == (held == target));
        }
        RC_ASSERT(held == target);
    });
}

TEST_CASE("a delta that just fits goes whole; otherwise the longest-waiting row goes first") {
    const View baseline = one_table(2, {0, 0, 1, 0});
    const View target = one_table(2, {0, 100'000, 1, 100'000});
    const std::size_t whole = wire_bytes(delta(baseline, target));
    Words steps;

    CHECK(write_delta(baseline, target, {}, 10, whole, steps).empty());
    const Backlog waiting = write_delta(baseline, target, {}, 10, whole - 1, steps);
    CHECK(waiting == Backlog{{{0, 1}, 10}});

    CHECK(write_delta(baseline, target, waiting, 11, whole - 1, steps) == Backlog{{{0, 0}, 11}});
    View rebuilt;
    CHECK(apply_delta(baseline, steps, rebuilt));
    CHECK(rebuilt == one_table(2, {0, 0, 1, 100'000}));
}

TEST_CASE("steps are refused if they pass the last column, value, table, id or row") {
    CHECK(is_accepted({4, 5, 6}));
    CHECK_FALSE(is_accepted({5, 5}));
    CHECK_FALSE(is_accepted({4, 5}));
    CHECK(is_accepted({0}));
    CHECK_FALSE(is_accepted({0, 1}));
    CHECK(is_accepted({lowest, 1}));
    CHECK_FALSE(is_accepted({lowest, 1, 1}));
    CHECK(is_accepted(Words(max_rows, 1)));
    CHECK_FALSE(is_accepted(Words(max_rows + 1, 1)));
}

TEST_CASE("damaged steps are refused, or give a well-formed view") {
    const auto property = [](std::uint64_t seed) {
        Random random(seed);
        const View baseline = any_view(random);
        Words steps = delta(baseline, any_view(random));
        steps.resize(1 + random.below(static_cast<int>(steps.size()) + 2));
        for (Cell& step : steps) {
            if (random.chance(0.05)) step = static_cast<Cell>(random.bits()) >> random.below(32);
        }
        View result;
        if (apply_delta(baseline, steps, result))
            RC_ASSERT(std::ranges::all_of(result.tables, is_well_formed));
    };
    check_property(property, 1000);
}

TEST_CASE("a word takes one more byte for every seven bits of its zigzag form") {
    CHECK(wire_bytes(Words{0, 63, -64}) == 3);
    CHECK(wire_bytes(Words{64, -65}) == 4);
    CHECK(wire_bytes(Words{lowest, highest}) == 10);
}

TEST_CASE("events are read back only if they are new, whole and not from the future") {
    const std::vector<Event> events{{7, 1, -2, 3, 4, -1}, {8, 2}, {10, 3}};
    Words words;
    write_events(events, 10, words);
    const auto read_after = [&words](Tick after) {
        std::vector<Event> read;
        CHECK(read_events(words, 10, after, read));
        return read;
    };
    CHECK(read_after(6) == events);
    CHECK(read_after(7) == std::vector{events[1], events[2]});

    words = {-1, 0, 0, 0, 0, 0};
    CHECK(read_after(0).empty());

    std::vector<Event> read;
    CHECK_FALSE(read_events(Words(7, 0), 10, 0, read));
    CHECK(read.empty());
}

}  // namespace
}  // namespace periapsis
